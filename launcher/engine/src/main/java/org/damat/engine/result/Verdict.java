package org.damat.engine.result;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Status;
import org.damat.faults.model.Mutant;

/**
 * A mutant's status and the evidence for it.
 *
 * @param testResults those that were begun
 * @param open the numbers of the tests that have not yet run with it applied; the set is never changed
 */
public record Verdict(
        Mutant mutant,
        Status status,
        List<MutantTestResult> testResults,
        BitSet open,
        Optional<Entry.Built> failedBuild) {
    /** A pass is the better evidence the more applications it has; of equal ones, that of the first test. */
    public static final Comparator<Execution> BETTER_PASS = Comparator.<Execution>comparingLong(
                    pass -> pass.applications().count())
            .thenComparingInt(pass -> -pass.test())
            .thenComparingInt(pass -> -pass.id());

    public static Verdict untried(Mutant mutant, Status status) {
        return new Verdict(mutant, status, List.of(), new BitSet(), Optional.empty());
    }

    /** The status that its row alone gives a mutant. */
    public static Optional<Status> givenByTheTable(Mutant mutant) {
        return mutant.isValid() ? mutant.waiver().map(_ -> Status.WAIVED) : Optional.of(Status.INVALID);
    }

    public Optional<MutantTestResult> findTestResult(MutantTestResult.State state) {
        return testResults(state).findFirst();
    }

    public Stream<MutantTestResult> testResults(MutantTestResult.State state) {
        return testResults.stream().filter(testResult -> testResult.state() == state);
    }

    public Optional<MutantTestResult> kill() {
        return status == Status.KILLED ? findTestResult(MutantTestResult.State.KILLED) : Optional.empty();
    }

    /** Whether a test has failed with it applied, and the run ended before that was confirmed. */
    public boolean isLikelyKilled() {
        return status == Status.PENDING && testResults.stream().anyMatch(MutantTestResult::isUnconfirmedKill);
    }

    /** The result that makes it an ERROR, unless a build does. */
    public Optional<MutantTestResult> findErrorResult() {
        return findTestResult(MutantTestResult.State.WRONG_BINARY)
                .or(() -> testResults.stream()
                        .filter(result -> result.state().isError())
                        .findFirst());
    }

    private Optional<Execution> bestPass() {
        return testResults.stream()
                .flatMap(testResult -> testResult.executions().stream())
                .filter(Execution::survived)
                .max(BETTER_PASS);
    }

    /** The execution that shows the verdict best: the kill, the best pass, or the last one before an error. */
    public Optional<Execution> bestEvidence() {
        return switch (status) {
            case KILLED -> kill().flatMap(MutantTestResult::lastFailure);
            case LIVE -> bestPass();
            case ERROR -> findErrorResult().map(MutantTestResult::last);
            case NOT_APPLIED, NOT_COVERED, INVALID, WAIVED, PENDING -> Optional.empty();
        };
    }

    /** Where each result that was taken from an earlier run really happened. */
    public Stream<Execution.Origin> reused() {
        return testResults.stream()
                .flatMap(testResult -> Stream.ofNullable(testResult.last().origin()));
    }
}
