package org.damat.engine.verdict;

import org.damat.engine.journal.Counts;
import org.damat.engine.result.Reliability;

/**
 * Computes how many consecutive failures a kill needs.
 *
 * <p>A test's failure rate is only estimated, so the probability of k consecutive flaky failures is averaged over a beta
 * distribution of rates. Few executions therefore require more failures than their observed rate would.
 *
 * @param survivorCount the mutants that no test seems to kill; each is an opportunity for a false kill
 * @param suiteFailurePercent the rate of flaky failures over all tests
 */
record KillThreshold(int survivorCount, int suiteFailurePercent) {
    /** The expected number of false kills that is accepted from one test in one run. */
    private static final double MAX_FALSE_KILLS = 0.002;

    /** From this failure rate on, which is easily underestimated, a tenth of that is accepted. */
    private static final double HIGH_FAILURE_RATE = 0.1;

    /** The prior: this fraction of a failure and one pass, since most tests are reliable. */
    private static final double PRIOR_FAILURES = 0.1;

    /** The prior is higher in a flaky suite: by this much for each percent, up to ten. */
    private static final double PRIOR_FAILURES_PER_PERCENT = 0.05;

    private static final int MAX_FAILURE_COUNT = 30;

    int getRequiredFailureCount(Counts counts) {
        double prior = PRIOR_FAILURES + PRIOR_FAILURES_PER_PERCENT * Math.min(10, suiteFailurePercent);
        boolean isVeryFlaky = counts.failures() > 2 && counts.rate() >= HIGH_FAILURE_RATE;
        double maxFalseKills = isVeryFlaky ? MAX_FALSE_KILLS / 10 : MAX_FALSE_KILLS;
        double falseKills = survivorCount + 1.0;
        int count = 0;
        while (count < Reliability.MIN_FAILURES || (falseKills > maxFalseKills && count < MAX_FAILURE_COUNT)) {
            falseKills *= (counts.failures() + prior + count) / (counts.runs() + prior + 1 + count);
            count++;
        }
        return count;
    }
}
