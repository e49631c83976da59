package org.damat.reports.review;

import java.util.stream.Stream;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Tally;
import org.damat.faults.wording.Text;

/**
 * The result in plain words: whether it is good, and what to do next.
 *
 * @param worst the status that needs attention most; KILLED if none does
 */
public record Assessment(Status worst, String headline, String nextStep) {
    public static Assessment of(Review review) {
        Tally tally = review.summary().tally();
        Status worst = Stream.of(Status.LIVE, Status.ERROR, Status.PENDING, Status.NOT_APPLIED, Status.NOT_COVERED)
                .filter(status -> status == Status.PENDING ? !review.results().isFinished() : tally.count(status) > 0)
                .findFirst()
                .orElse(
                        review.kills().warning().isPresent() || tally.score().whole() == 0
                                ? Status.NOT_APPLIED
                                : Status.KILLED);
        String part = review.summary().isWhole() ? "" : " This run is partial.";
        return new Assessment(worst, onCorruptions(tally) + onTheRest(tally) + part, nextStep(review));
    }

    private static String onCorruptions(Tally tally) {
        int applied = tally.score().whole();
        int live = tally.count(Status.LIVE);
        if (live > 0) {
            return live + " of " + Text.count(applied, "corruption") + " went unnoticed by the tests.";
        }
        return applied == 0
                ? "No corruption has been judged, so this run does not show what the tests notice."
                : "The tests noticed every corruption that was applied (" + applied + ").";
    }

    private static String onTheRest(Tally tally) {
        int unapplied = tally.count(Status.NOT_APPLIED) + tally.count(Status.NOT_COVERED);
        int errors = tally.count(Status.ERROR);
        return (unapplied == 0 ? "" : " " + Text.count(unapplied, "mutant") + " could not be applied.")
                + (errors == 0 ? "" : " " + Text.count(errors, "mutant") + " could not be judged.");
    }

    private static String nextStep(Review review) {
        Tally tally = review.summary().tally();
        if (!review.results().isFinished()) {
            return "Finish the run with damat run --resume.";
        }
        if (tally.count(Status.LIVE) > 0) {
            return "Add a check for " + review.suggestions().getFirst().subject()
                    + ", as the section on survivors explains." + " Then try it with: damat run --mutants live";
        }
        if (tally.count(Status.ERROR) > 0) {
            return "Read the logs of the mutants with the status ERROR, fix the cause, and run again.";
        }
        if (!review.suggestions().isEmpty()) {
            return review.suggestions().getFirst().advice();
        }
        if (review.kills().warning().isPresent()) {
            return "Add assertions, so that the tests do not rely on crashes and timeouts.";
        }
        if (!review.summary().isWhole()) {
            return "Make a whole run with damat run, to have ratios for all tests and mutants.";
        }
        return tally.count(Status.INVALID) > 0
                ? "Fix the rows of the mutants with the status INVALID."
                : "No test is missing for this fault model. To look further, add rows for more fields and faults.";
    }
}
