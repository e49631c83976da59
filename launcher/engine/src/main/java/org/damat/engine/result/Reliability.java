package org.damat.engine.result;

import org.damat.engine.journal.Counts;

/**
 * How far a test's failures can be believed.
 *
 * @param counts its failures by itself, without those that an outage, concurrency or state pollution explains
 * @param failuresToKill how many failures in a row make chance negligible at that rate
 * @param concurrencyLimit the highest concurrency under which its executions count
 * @param outages how many long stretches there were in which it failed whatever the mutant
 * @param failsAfterFailures whether it fails far more often straight after a failure
 */
public record Reliability(
        Counts counts, int failuresToKill, int concurrencyLimit, int outages, boolean failsAfterFailures) {
    public static final int UNLIMITED_CONCURRENCY = Integer.MAX_VALUE;
    public static final int MIN_FAILURES = 2;

    public boolean hasConcurrencyLimit() {
        return concurrencyLimit != UNLIMITED_CONCURRENCY;
    }

    public boolean isFlawless() {
        return counts.failures() == 0 && !hasConcurrencyLimit() && outages == 0 && !failsAfterFailures;
    }
}
