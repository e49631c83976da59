package org.damat.properties;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.damat.campaign.open.Oracle;
import org.damat.engine.journal.Violation;
import org.damat.faults.problem.Problem;
import org.damat.probes.record.Line;

/** Checks the transitions of one execution, as they are told, against what the properties mean. */
public final class TraceCheck implements Oracle {
    private static final int STEPS_KEPT = 8;
    private static final int MOST_VIOLATIONS = 10;

    /** One call of the probe. {@code output} is empty where the program did not tell it. */
    record Step(String machine, String from, String input, String to, String output) {
        @Override
        public String toString() {
            return machine + ": " + from + " -" + input + "-> " + to + (output.isEmpty() ? "" : " (" + output + ")");
        }
    }

    private final StateMachines all;
    private final Map<String, Step> lastSteps = new HashMap<>();
    private final Deque<Step> trace = new ArrayDeque<>();
    private final Map<String, Violation> violations = new LinkedHashMap<>();

    public TraceCheck(StateMachines all) {
        this.all = all;
    }

    @Override
    public void heard(Line line) {
        if (line.kind() == Line.Kind.TRANSITION) {
            List<String> words = IntStream.range(0, 5)
                    .mapToObj(at -> StringUtils.abbreviate(line.text(at), 200))
                    .toList();
            add(new Step(words.getFirst(), words.get(1), words.get(2), words.get(3), words.get(4)));
        }
    }

    synchronized void add(Step step) {
        trace.addLast(step);
        if (trace.size() > STEPS_KEPT) {
            trace.removeFirst();
        }
        Optional<StateMachine> known = all.machines().stream()
                .filter(each -> each.key().equals(step.machine()) || each.name().equals(step.machine()))
                .findFirst();
        if (known.isEmpty()) {
            broke("that every machine is declared", "there is no machine " + Problem.quote(step.machine()));
            return;
        }
        checkStep(known.get(), step);
        lastSteps.put(known.get().key(), step);
        all.relations().forEach(this::checkOutputs);
    }

    private void checkStep(StateMachine machine, Step step) {
        String key = machine.key();
        String went = "%s went from %s to %s on %s".formatted(key, step.from(), step.to(), step.input());
        String declared = machine.from(step.from()).get(step.input());
        if (declared != null && !declared.equals(step.to())) {
            broke(Formulas.liveness(key, step.from(), step.input(), declared), went + ", and not to " + declared);
        } else if (!machine.states().contains(step.from()) || !machine.states().contains(step.to())) {
            broke("that " + key + " is only ever in a declared state", went);
        } else if (declared == null && !step.to().equals(step.from())) {
            boolean named = machine.from(step.from()).containsValue(step.to())
                    && machine.inputs().contains(step.input());
            broke(
                    named
                            ? Formulas.safety(key, step.from(), step.to(), step.input())
                            : "that " + key + " leaves " + step.from() + " only by a declared transition",
                    went);
        }
    }

    /** A machine that has told nothing yet is in no known state. */
    private void checkOutputs(Relation pair) {
        Step one = lastSteps.get(pair.machine());
        Step other = lastSteps.get(pair.otherMachine());
        if (one == null
                || other == null
                || !one.to().equals(pair.state())
                || !other.to().equals(pair.otherState())) {
            return;
        }
        for (Step step : List.of(one, other)) {
            if (!step.output().isEmpty() && !step.output().equals(pair.output())) {
                broke(
                        Formulas.concurrency(pair),
                        "%s gave %s in %s, and not %s"
                                .formatted(step.machine(), step.output(), step.to(), pair.output()));
            }
        }
    }

    private void broke(String property, String what) {
        if (violations.size() < MOST_VIOLATIONS) {
            violations.computeIfAbsent(
                    property,
                    _ -> new Violation(
                            property, what, trace.stream().map(Step::toString).toList()));
        }
    }

    @Override
    public synchronized List<Violation> violations() {
        return List.copyOf(violations.values());
    }
}
