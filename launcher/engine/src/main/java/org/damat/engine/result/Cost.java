package org.damat.engine.result;

import org.damat.engine.journal.Execution;

/**
 * The maximum that a test used in its passing baseline executions.
 *
 * @param uncontendedMillis {@code millis} without the time spent waiting for a processor
 */
public record Cost(long millis, long uncontendedMillis, long cpuMillis, long bytes) {
    public static Cost of(Execution.Usage usage) {
        return new Cost(usage.millis(), usage.millis() - usage.cpuWaitMillis(), usage.cpuMillis(), usage.peakBytes());
    }

    public Cost max(Cost other) {
        return new Cost(
                Math.max(millis, other.millis),
                Math.max(uncontendedMillis, other.uncontendedMillis),
                Math.max(cpuMillis, other.cpuMillis),
                Math.max(bytes, other.bytes));
    }
}
