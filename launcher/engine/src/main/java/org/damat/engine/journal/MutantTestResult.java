package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Optional;

/**
 * The executions of one mutant with one test, in the order in which they ended, and their evaluation.
 *
 * @param failures how many of the executions count towards a kill
 */
public record MutantTestResult(
        @JsonProperty("test") int test,
        @JsonProperty("state") State state,
        @JsonProperty("executions") List<Execution> executions,
        @JsonProperty("failures") int failures) {
    /** The evaluation of the executions. */
    public enum State {
        /** Nothing has failed, and the mutant has not been applied yet. */
        @JsonProperty("OPEN")
        OPEN,
        /** An execution did not pass, and the next one may start. */
        @JsonProperty("TO_REPEAT")
        NEEDS_REPEAT,
        /** An execution did not pass, and the test must pass before the evaluation can continue. */
        @JsonProperty("AWAITS_CONTROL")
        NEEDS_PASS,
        @JsonProperty("KILLED")
        KILLED,
        @JsonProperty("SURVIVED")
        SURVIVED,
        @JsonProperty("NOT_APPLIED")
        NOT_APPLIED,
        /** An intercepting wrapper could not carry out the fault for some message, so the test's result is unknown. */
        @JsonProperty("OBSTRUCTED")
        OBSTRUCTED,
        /** Too many consecutive executions were inconclusive. */
        @JsonProperty("UNJUDGED")
        INCONCLUSIVE,
        /** The test fails with the null mutant too. The executions end with those of the null mutant. */
        @JsonProperty("NULL_MUTANT_FAILED")
        NULL_MUTANT_FAILED,
        @JsonProperty("WRONG_BINARY")
        WRONG_BINARY;

        public boolean isFinal() {
            return this != OPEN && !needsConfirmation();
        }

        public boolean needsConfirmation() {
            return this == NEEDS_REPEAT || this == NEEDS_PASS;
        }

        public boolean isError() {
            return this == WRONG_BINARY || this == NULL_MUTANT_FAILED || this == INCONCLUSIVE;
        }
    }

    /** Returns the result that {@code decisive}, an execution of an earlier run, stands for. */
    public static MutantTestResult reused(Execution decisive) {
        return new MutantTestResult(
                decisive.test(), decisive.survived() ? State.SURVIVED : State.KILLED, List.of(decisive), 0);
    }

    public Execution last() {
        return executions.getLast();
    }

    /** Returns the last failure with the mutant applied. */
    public Optional<Execution> lastFailure() {
        return executions.reversed().stream()
                .filter(Execution::failedWithMutant)
                .findFirst();
    }

    /** Whether the mutant has failed the test, and that failure is not confirmed yet. */
    public boolean isUnconfirmedKill() {
        return !state.isFinal() && lastFailure().isPresent();
    }
}
