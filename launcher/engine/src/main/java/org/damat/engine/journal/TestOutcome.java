package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.OptionalInt;

/**
 * The outcome of running a test script.
 *
 * @param number what its cause says it is; otherwise 0
 * @param logEnd the last lines of its output, unless it passed
 * @param channel how the script reported its outcome; the engine only stores this
 */
public record TestOutcome(
        @JsonProperty("cause") Cause cause,
        @JsonProperty("number") long number,
        @JsonProperty("logEnd") String logEnd,
        @JsonProperty("channel") Channel channel) {
    /** The kinds of outcome. */
    public enum Result {
        PASSED,
        SKIPPED,
        FAILED,
        CRASHED,
        TIMEOUT,
        /** The infrastructure or damat failed, so the test's outcome is unknown. */
        INCONCLUSIVE,
        WRONG_BINARY;

        /** Whether the test itself failed, as it must to kill a mutant. */
        public boolean isFailure() {
            return this == FAILED || this == CRASHED || this == TIMEOUT;
        }
    }

    /** What exactly happened. */
    public enum Cause {
        @JsonProperty("PASSED")
        PASSED(Result.PASSED),
        @JsonProperty("SKIPPED")
        SKIPPED(Result.SKIPPED),
        /** The number is the exit status. */
        @JsonProperty("EXIT_STATUS")
        EXIT_STATUS(Result.FAILED),
        @JsonProperty("REPORTED_FAILURE")
        REPORTED_FAILURE(Result.FAILED),
        @JsonProperty("ASSERTION")
        ASSERTION(Result.FAILED),
        /** The number is the signal. */
        @JsonProperty("SIGNAL")
        SIGNAL(Result.CRASHED),
        /** The number is the megabytes that it held. */
        @JsonProperty("MEMORY")
        MEMORY(Result.CRASHED),
        @JsonProperty("SANITIZER")
        SANITIZER(Result.CRASHED),
        @JsonProperty("EXCEPTION")
        EXCEPTION(Result.CRASHED),
        @JsonProperty("REPORTED_TIMEOUT")
        REPORTED_TIMEOUT(Result.TIMEOUT),
        /** damat ended it at the ordinary limit, and it might still have passed. The number is that limit in ms. */
        @JsonProperty("DEADLINE")
        SOFT_TIMEOUT(Result.TIMEOUT),
        /** damat ended it at the longest limit that it gives. The number is that limit in ms. */
        @JsonProperty("HANG_LIMIT")
        HANG_LIMIT(Result.TIMEOUT),
        @JsonProperty("NO_ROW")
        NO_ROW(Result.INCONCLUSIVE),
        @JsonProperty("BEFORE_SCRIPT")
        BEFORE_SCRIPT(Result.INCONCLUSIVE),
        /** The number is the exit status. */
        @JsonProperty("AFTER_SCRIPT")
        AFTER_SCRIPT(Result.INCONCLUSIVE),
        @JsonProperty("WORKER_LOST")
        WORKER_LOST(Result.INCONCLUSIVE),
        @JsonProperty("PROBE_FAULT")
        PROBE_FAULT(Result.INCONCLUSIVE),
        /** The test failed with an error that only the sandbox's overlay file system gives. */
        @JsonProperty("OVERLAY_FAULT")
        OVERLAY_FAULT(Result.INCONCLUSIVE),
        @JsonProperty("OTHER_HEADER")
        OTHER_HEADER(Result.WRONG_BINARY),
        @JsonProperty("OTHER_TABLE")
        OTHER_TABLE(Result.WRONG_BINARY),
        @JsonProperty("EARLIER_BUILD")
        EARLIER_BUILD(Result.WRONG_BINARY),
        /** The number is the mutant that the program had. */
        @JsonProperty("OTHER_MUTANT")
        OTHER_MUTANT(Result.WRONG_BINARY);

        private final Result result;

        Cause(Result result) {
            this.result = result;
        }

        public Result result() {
            return result;
        }
    }

    /** What a script left besides its exit status. */
    public enum Channel {
        @JsonProperty("STATUS")
        STATUS,
        @JsonProperty("STATUS_AND_FILES")
        STATUS_AND_FILES,
        @JsonProperty("ROW")
        ROW
    }

    public Result result() {
        return cause.result;
    }

    /** The signal that ended the test, if its status shows one. */
    public OptionalInt signal() {
        return cause == Cause.SIGNAL ? OptionalInt.of((int) number) : OptionalInt.empty();
    }
}
