package org.damat.engine.verdict;

import java.util.List;
import org.damat.engine.journal.Execution;

/**
 * The part of a test's reliability that its failures are evaluated by.
 *
 * @param concurrencyLimit executions under a higher concurrency do not count
 * @param maxPassedConcurrency the highest concurrency under which the test has passed
 */
record KillCriteria(
        int requiredFailureCount,
        int concurrencyLimit,
        int maxPassedConcurrency,
        boolean isFlaky,
        List<Outage> outages) {
    /** The ids of the passes on either side of a period in which the test failed whatever the mutant. */
    record Outage(int previousPassId, int nextPassId) {}

    boolean isInOutage(Execution execution) {
        return outages.stream()
                .anyMatch(outage -> execution.id() > outage.previousPassId() && execution.id() < outage.nextPassId());
    }
}
