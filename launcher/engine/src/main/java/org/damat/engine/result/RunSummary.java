package org.damat.engine.result;

import java.util.Optional;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.Status;

/** A run as the history shows it: the status of each mutant, without its evidence. */
public record RunSummary(int number, Concluded conclusion, Tally tally) {

    public static RunSummary of(int number, Concluded conclusion) {
        return new RunSummary(
                number,
                conclusion,
                new Tally(Tally.of(conclusion.statuses().values().stream()).counts(), conclusion.likelyKilled()));
    }

    public Optional<Status> statusOf(String key) {
        return Optional.ofNullable(conclusion.statuses().get(key));
    }

    /** Its status, unless that could be different with the tests or mutants that the run left out. */
    public Optional<Status> conclusiveStatusOf(String key) {
        return statusOf(key).filter(this::isConclusive);
    }

    boolean hasJudged(String key) {
        return statusOf(key).filter(status -> status != Status.PENDING).isPresent();
    }

    /** Whether every test was there to judge every mutant. */
    public boolean isWhole() {
        return tally.count(Status.PENDING) == 0 && conclusion.scope().isEverything();
    }

    /** A kill is final even if the run left out some tests. Any other verdict needs every test. */
    boolean isConclusive(Status status) {
        return status == Status.KILLED
                || (status != Status.PENDING && conclusion.scope().tests().isEmpty());
    }
}
