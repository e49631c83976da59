package org.damat.reports.score;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Provenance;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.Tally;
import org.damat.engine.result.Verdict;
import org.damat.reports.wording.Wording;

/**
 * How well the tests guard one requirement.
 *
 * @param tally of the mutants whose rows name it, whichever tests judged them
 * @param tests the tests that name it
 * @param ofItsTests of the mutants that those tests apply, the share that they kill. It is known only from a run with
 *     --matrix, because any other run stops at a mutant's first kill
 */
public record RequirementScore(String id, Tally tally, List<String> tests, Ratio ofItsTests) {
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final int MOST_DIGITS = 12;

    /** In the order of their ids, with R-9 before R-10. */
    public static List<RequirementScore> of(RunResult run) {
        Map<String, List<Verdict>> verdicts = new HashMap<>();
        for (Verdict verdict : run.verdicts()) {
            verdict.mutant()
                    .definition()
                    .requirements()
                    .forEach(id -> listOf(verdicts, id).add(verdict));
        }
        Provenance provenance = run.started().provenance();
        Map<String, List<String>> ofTests = provenance == null ? Map.of() : provenance.testRequirements();
        Map<String, List<String>> tests = new HashMap<>();
        ofTests.forEach((test, ids) -> ids.forEach(id -> listOf(tests, id).add(test)));
        Map<String, Tally> own = run.rules().matrix() ? byOwnTests(run, ofTests) : Map.of();
        return Stream.concat(verdicts.keySet().stream(), tests.keySet().stream())
                .distinct()
                .sorted(Comparator.comparing(RequirementScore::sortKey).thenComparing(Comparator.naturalOrder()))
                .map(id -> new RequirementScore(
                        id,
                        Tally.ofVerdicts(verdicts.getOrDefault(id, List.of())),
                        tests.getOrDefault(id, List.of()),
                        own.containsKey(id) ? own.get(id).score() : new Ratio(0, 0)))
                .toList();
    }

    private static <T> List<T> listOf(Map<String, List<T>> lists, String id) {
        return lists.computeIfAbsent(id, _ -> new ArrayList<>());
    }

    private static String sortKey(String id) {
        return NUMBER.matcher(id).replaceAll(number -> StringUtils.leftPad(number.group(), MOST_DIGITS, '0'));
    }

    private static Map<String, Tally> byOwnTests(RunResult run, Map<String, List<String>> ofTests) {
        Map<String, List<Status>> statuses = new HashMap<>();
        for (Verdict verdict : run.verdicts()) {
            Map<String, Status> outcome = new HashMap<>();
            for (MutantTestResult testResult :
                    verdict.status().applied() ? verdict.testResults() : List.<MutantTestResult>of()) {
                for (String id : ofTests.getOrDefault(run.testName(testResult.test()), List.of())) {
                    if (testResult.state() == MutantTestResult.State.KILLED) {
                        outcome.put(id, Status.KILLED);
                    } else if (testResult.state() == MutantTestResult.State.SURVIVED) {
                        outcome.putIfAbsent(id, Status.LIVE);
                    }
                }
            }
            outcome.forEach((id, status) -> listOf(statuses, id).add(status));
        }
        return statuses.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, each -> Tally.of(each.getValue().stream())));
    }

    /** "3 killed, 1 live". */
    public String counts() {
        return tally.counts().isEmpty() ? "no row of the fault model names it" : Wording.of(tally);
    }
}
