package org.damat.engine.plan;

import java.time.Duration;
import org.damat.engine.journal.Status;
import org.damat.engine.verdict.PendingWork;
import org.damat.engine.verdict.VerdictCache;

/** Estimates the time that the pending mutants will take. Counting finished ones says little when dozens run at once. */
public final class Forecast {
    /** A kill takes a failure, a repeat and a share of a control. */
    private static final double EXECUTIONS_PER_KILL = 2.2;

    private Forecast() {}

    /**
     * Returns the estimate.
     *
     * @param executionMillis the mean time of an execution
     * @param buildMillis the time to build one mutant, or 0 if they share a build
     */
    public static Duration estimateTimeLeft(
            VerdictCache verdicts,
            boolean needsAllTests,
            double executionMillis,
            long buildMillis,
            double concurrency) {
        PendingWork pending = verdicts.getPendingWork();
        int liveCount = verdicts.count(Status.LIVE);
        double survivalRate = needsAllTests ? 1 : (liveCount + 1.0) / (liveCount + verdicts.count(Status.KILLED) + 2);
        double executionCount = (double) pending.getConfirmations().count()
                + pending.getMutantsToAttempt()
                        .mapToDouble(mutant -> survivalRate
                                        * verdicts.getProgress(mutant)
                                                .getOpenTests()
                                                .cardinality()
                                + (1 - survivalRate) * EXECUTIONS_PER_KILL)
                        .sum();
        double workMillis = executionCount * executionMillis
                + (double) pending.getMutantsToAttempt().count() * (double) buildMillis;
        return Duration.ofMillis((long) (workMillis / Math.max(1, concurrency) + executionMillis));
    }
}
