package org.damat.engine.result;

import java.util.List;
import java.util.Optional;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.ListedTest;

/**
 * All that a run has found out about one test.
 *
 * @param prerequisites the tests that run before it in each execution, because it reads their files
 * @param cost nothing until it has passed
 * @param unmutated its executions with no mutant, in the order in which they ended
 */
public record TestResult(
        int number,
        ListedTest listed,
        List<Integer> prerequisites,
        Kind kind,
        Optional<Cost> cost,
        Observations observations,
        List<Execution> unmutated,
        Reliability reliability) {
    /** Whether the test can judge mutants. */
    public enum Kind {
        /** Its baseline is not complete. */
        UNPROVEN,
        /** It cannot pass its baseline. */
        BROKEN,
        SKIPPED,
        USABLE,
        /** It, or what it needs, kept failing with no mutant, and that stopped the run. */
        DOWN,
        /** It judged nothing, because it is flaky and the run has format 1. */
        LEFT_OUT
    }

    /** Of a test that no run has seen. */
    public static TestResult untried(ListedTest listed) {
        Reliability unknown =
                new Reliability(Counts.NONE, Reliability.MIN_FAILURES, Reliability.UNLIMITED_CONCURRENCY, 0, false);
        return new TestResult(
                0, listed, List.of(), Kind.UNPROVEN, Optional.empty(), Observations.NONE, List.of(), unknown);
    }

    public String name() {
        return listed.name();
    }

    public boolean is(Kind wanted) {
        return kind == wanted;
    }

    public Optional<Execution> lastFailure() {
        return unmutated.reversed().stream().filter(run -> !run.passed()).findFirst();
    }
}
