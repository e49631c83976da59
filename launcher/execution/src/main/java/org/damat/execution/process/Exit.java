package org.damat.execution.process;

/**
 * How a command ended, and what it used.
 *
 * @param cpuWaitMillis the estimated time in which it was runnable but had no processor
 */
public record Exit(int status, Cause cause, long millis, long cpuMillis, long peakBytes, long cpuWaitMillis) {
    /** Whether it spent more than a quarter of its time waiting for a processor. */
    public boolean isStarved() {
        return 4 * cpuWaitMillis > millis;
    }

    /** What ended it. */
    public enum Cause {
        ITSELF,
        TIME_LIMIT,
        MEMORY_LIMIT,
        /** The machine was running out of memory, and this was the largest command. */
        MEMORY_SHORTAGE,
        CANCELLED,
        /** Its supervisor, or its whole sandbox, went away. */
        LOST
    }
}
