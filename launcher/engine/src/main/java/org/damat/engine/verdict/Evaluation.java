package org.damat.engine.verdict;

import java.util.List;
import java.util.stream.Stream;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.MutantTestResult.State;

/**
 * The evaluation of one mutant with one test, and what it needs next.
 *
 * @param executions the executions that {@code state} rests on: the mutant's, or the null mutant's after that has failed
 * @param failureCount how many of {@code executions} count as failures
 * @param passAfterId in the state NEEDS_PASS, the pass must have a higher id
 * @param needsNullMutant whether the next control of the test must run the null mutant
 */
public record Evaluation(
        State state, List<Execution> executions, int failureCount, int passAfterId, boolean needsNullMutant) {
    public Evaluation {
        executions = List.copyOf(executions);
    }

    public int getMutant() {
        return executions.getFirst().mutant();
    }

    public int getTest() {
        return executions.getFirst().test();
    }

    Evaluation withState(State other) {
        return new Evaluation(other, executions, failureCount, passAfterId, needsNullMutant);
    }

    Evaluation requireNullMutant() {
        return new Evaluation(state.isFinal() ? State.NEEDS_PASS : state, executions, failureCount, passAfterId, true);
    }

    /** Returns the stored form. It lists the null mutant's executions only if they are the cause of an error. */
    MutantTestResult toResult(List<Execution> mutatedExecutions) {
        if (!executions.getFirst().nullMutant()) {
            return new MutantTestResult(getTest(), state, executions, failureCount);
        }
        Stream<Execution> cause = state.isError() ? executions.stream() : Stream.empty();
        return new MutantTestResult(
                getTest(),
                state,
                Stream.concat(mutatedExecutions.stream(), cause).toList(),
                0);
    }
}
