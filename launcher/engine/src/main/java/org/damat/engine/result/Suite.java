package org.damat.engine.result;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.damat.probes.record.Notice;
import org.damat.probes.record.Observation;

/** The tests of a run, and which of them reach each fault model. */
public record Suite(List<TestResult> tests, Map<Integer, List<TestResult>> byModel) {
    private static final int MOST_MESSAGES = 200;

    public static Suite of(List<TestResult> tests) {
        Map<Integer, List<TestResult>> byModel = new HashMap<>();
        for (TestResult test : tests) {
            test.observations()
                    .all()
                    .calls()
                    .keySet()
                    .forEach(model -> byModel.computeIfAbsent(model, _ -> new ArrayList<>())
                            .add(test));
        }
        byModel.replaceAll((_, reaching) -> List.copyOf(reaching));
        return new Suite(List.copyOf(tests), Map.copyOf(byModel));
    }

    public List<TestResult> testsReaching(int model) {
        return byModel.getOrDefault(model, List.of());
    }

    /** Some different messages of that model. */
    public List<Observation.Message> messages(int model) {
        return messages(testsReaching(model), model);
    }

    /** Some different messages that matched no layout. */
    public List<Observation.Message> unmatchedMessages() {
        return messages(tests, Observation.NO_MODEL);
    }

    /** How often the probes counted that, in one unmutated execution of each test. */
    public long count(Notice notice) {
        return tests.stream()
                .mapToLong(test -> test.observations().count(notice))
                .sum();
    }

    private static List<Observation.Message> messages(List<TestResult> senders, int model) {
        return senders.stream()
                .flatMap(test -> test.observations().messages(model).stream())
                .distinct()
                .limit(MOST_MESSAGES)
                .toList();
    }

    public Optional<TestResult> first(TestResult.Kind kind) {
        return tests.stream().filter(test -> test.is(kind)).findFirst();
    }

    public List<String> names(Predicate<TestResult> which) {
        return tests.stream().filter(which).map(TestResult::name).toList();
    }

    /** Whether every test has run its baseline to the end, and one reaches a probe. */
    public boolean hasPassed() {
        return isComplete() && first(TestResult.Kind.BROKEN).isEmpty() && !byModel.isEmpty();
    }

    public boolean hasFailed() {
        return first(TestResult.Kind.BROKEN).isPresent() || (isComplete() && byModel.isEmpty());
    }

    private boolean isComplete() {
        return tests.stream()
                .noneMatch(test -> test.is(TestResult.Kind.UNPROVEN)
                        || (test.is(TestResult.Kind.DOWN) && test.cost().isEmpty()));
    }
}
