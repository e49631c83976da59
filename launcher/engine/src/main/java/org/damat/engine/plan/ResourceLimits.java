package org.damat.engine.plan;

import java.time.Duration;
import org.damat.engine.journal.ListedTest;
import org.damat.engine.result.Cost;

/**
 * The time and memory that an execution may take.
 *
 * @param isHangLimit whether no repeat would get more time
 */
public record ResourceLimits(Duration time, long bytes, boolean isHangLimit) {
    private static final long MIN_MILLIS = 2_000;
    private static final long MIN_BASELINE_MILLIS = 60_000;
    private static final long RESEND_COUNT = 10;
    private static final long MAX_DELAY_COUNT = 1_000_000;
    private static final long MIN_BYTES = 2L << 30;

    public static ResourceLimits ofBaseline(ListedTest test) {
        long nominal = test.nominalMillis();
        Duration time =
                nominal == 0 ? Duration.ofHours(1) : Duration.ofMillis(Math.max(MIN_BASELINE_MILLIS, 10 * nominal));
        return new ResourceLimits(time, Long.MAX_VALUE, true);
    }

    /** For a mutant, and for a control, which must meet the same conditions. */
    public static ResourceLimits of(ListedTest test, Cost cost) {
        long expectedMillis = Math.max(test.nominalMillis(), cost.millis());
        return new ResourceLimits(
                Duration.ofMillis(Math.max(MIN_MILLIS, 4 * expectedMillis)),
                Math.max(MIN_BYTES, 8 * cost.bytes()),
                false);
    }

    /** A mutant's own delays are not a hang: it is for the test to notice them. A late message may be sent again. */
    public ResourceLimits allowingDelays(Duration delayPerCall, long calls) {
        return new ResourceLimits(
                time.plus(delayPerCall.multipliedBy(RESEND_COUNT * Math.min(calls + 1, MAX_DELAY_COUNT))),
                bytes,
                isHangLimit);
    }

    /** With at least the hang limit. */
    public ResourceLimits extendedTo(long hangMillis) {
        return new ResourceLimits(Duration.ofMillis(Math.max(hangMillis, time.toMillis())), bytes, true);
    }
}
