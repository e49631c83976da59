package org.damat.reports.score;

import java.util.Optional;
import org.damat.engine.result.Comparison;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.RunSummary;

/** The three ratios. */
public enum Metric {
    MODEL_COVERAGE(
            "Fault model coverage", "fault models reached by a test", "Do the tests send every kind of message?"),
    OPERATION_COVERAGE(
            "Mutation operation coverage", "covered mutants changed data", "Do they send the data that faults need?"),
    SCORE("Mutation score", "applied mutants killed", "When data is corrupted, does a test notice?");

    private final String title;
    private final String counted;
    private final String question;

    Metric(String title, String counted, String question) {
        this.title = title;
        this.counted = counted;
        this.question = question;
    }

    public String title() {
        return title;
    }

    /** What the ratio answers. 100% is a yes. */
    public String question() {
        return question;
    }

    public Ratio of(RunSummary run) {
        return switch (this) {
            case MODEL_COVERAGE ->
                new Ratio(run.conclusion().coveredModels(), run.conclusion().models());
            case OPERATION_COVERAGE -> run.tally().operationCoverage();
            case SCORE -> run.tally().score();
        };
    }

    /** "22 of 42 applied mutants killed". */
    public String inWords(RunSummary run) {
        Ratio ratio = of(run);
        if (!ratio.known()) {
            return "not known yet: " + run.tally().likelyKilled() + " likely killed, but not confirmed";
        }
        return ratio.whole() == 0 ? "nothing to count" : ratio.part() + " of " + ratio.whole() + " " + counted;
    }

    /** "+11.3" points, or nothing where the two runs cannot be compared. */
    public Optional<String> difference(Comparison runs) {
        return runs.isOfWholeRuns() ? of(runs.after()).pointsAbove(of(runs.before())) : Optional.empty();
    }
}
