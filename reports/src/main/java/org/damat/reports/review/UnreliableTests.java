package org.damat.reports.review;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.Reliability;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.faults.wording.Text;
import org.damat.reports.wording.Wording;

/** Says which tests fail by themselves, how often, and what that cost the run. */
public final class UnreliableTests {
    public static final String FILE = "unreliable_tests.csv";

    private static final int NAMED = 10;

    private UnreliableTests() {}

    /** The worst first. */
    public static List<TestResult> of(RunResult run) {
        return run.suite().tests().stream()
                .filter(test -> !test.reliability().isFlawless())
                .sorted(Comparator.comparingDouble(
                        test -> -test.reliability().counts().rate()))
                .toList();
    }

    static List<String> remarks(RunResult run) {
        List<TestResult> tests = of(run);
        List<String> lines = new ArrayList<>(
                tests.stream().limit(NAMED).map(UnreliableTests::describe).toList());
        if (tests.size() > NAMED) {
            lines.add(Text.count(tests.size() - NAMED, "more unreliable test") + ": see " + FILE + ".");
        }
        List<Execution> extra = extraExecutions(run, tests).toList();
        if (!extra.isEmpty()) {
            lines.add("Unreliable tests cost this run " + Text.count(extra.size(), "extra execution") + ", "
                    + Wording.seconds(extra.stream()
                            .mapToLong(each -> each.usage().millis())
                            .sum()) + " of test time.");
        }
        return lines;
    }

    private static String describe(TestResult test) {
        Reliability reliability = test.reliability();
        Counts counts = reliability.counts();
        List<String> facts = new ArrayList<>();
        if (counts.failures() > 0) {
            facts.add(
                    "is flaky: it failed by itself in " + counts.failures() + " of " + Text.count(counts.runs(), "run")
                            + " (" + new Ratio(counts.failures(), counts.runs()).shown() + "), so "
                            + (test.is(TestResult.Kind.LEFT_OUT)
                                    ? "no kill by it counts"
                                    : "a kill by it needs " + reliability.failuresToKill() + " failures in a row"));
        }
        if (reliability.hasConcurrencyLimit()) {
            facts.add("fails while other tests run, so its load was lowered to " + reliability.concurrencyLimit()
                    + " at a time");
        }
        if (reliability.outages() > 0) {
            facts.add("failed for a while whatever the mutant (" + Text.count(reliability.outages(), "outage")
                    + "), and those failures killed nothing");
        }
        if (reliability.failsAfterFailures()) {
            facts.add("often fails straight after a failure, which seems to leave something behind");
        }
        return "Test " + test.name() + " " + String.join("; it ", facts) + ".";
    }

    /** Failures that killed nothing, and repeats beyond the one that every kill has. */
    private static Stream<Execution> extraExecutions(RunResult run, List<TestResult> tests) {
        Set<Integer> numbers = tests.stream().map(TestResult::number).collect(toSet());
        Stream<Execution> mutated = run.verdicts().stream()
                .flatMap(verdict -> verdict.testResults().stream())
                .filter(testResult -> numbers.contains(testResult.test()))
                .flatMap(testResult -> testResult.executions().stream()
                        .filter(each -> !each.passed() && !each.survived())
                        .skip(testResult.state() == MutantTestResult.State.SURVIVED ? 0 : Reliability.MIN_FAILURES));
        return Stream.concat(
                mutated,
                tests.stream().flatMap(test -> test.unmutated().stream()).filter(each -> !each.passed()));
    }
}
