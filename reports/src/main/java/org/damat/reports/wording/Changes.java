package org.damat.reports.wording;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.damat.engine.result.Comparison;
import org.damat.engine.result.Ratio;
import org.damat.faults.wording.Text;

/** What changed from one run to another, in words. */
public final class Changes {
    private Changes() {}

    /** "newly killed". */
    public static String of(Comparison.Change change) {
        return change.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** "Since run 2: 9 newly killed, 1 added." */
    public static String counts(Comparison runs) {
        String counts = runs.changes().entrySet().stream()
                .map(change -> change.getValue().size() + " " + of(change.getKey()))
                .collect(joining(", "));
        return "Since run " + runs.before().number() + ": " + (counts.isEmpty() ? "no verdict changed" : counts) + ".";
    }

    /** The gain on the mutants that both runs judged. Nothing if that is all of them, since the ratios then tell it. */
    public static List<String> onSharedMutants(Comparison runs) {
        if (runs.isOfWholeRuns()
                && runs.of(Comparison.Change.ADDED).isEmpty()
                && runs.of(Comparison.Change.REMOVED).isEmpty()) {
            return List.of();
        }
        Comparison.Shared shared = runs.shared();
        if (shared.count() == 0) {
            return List.of("The two runs judged no mutant in common.");
        }
        List<String> lines = new ArrayList<>();
        lines.add("On the " + Text.count(shared.count(), "mutant") + " that both runs judged, the score "
                + move("went", shared.before().score(), shared.after().score()));
        Ratio was = runs.before().tally().score();
        Ratio updated = runs.updated().score();
        if (runs.before().isWhole() && !runs.after().isWhole() && !updated.equals(was)) {
            lines.add("With these verdicts, the score of all of run "
                    + runs.before().number() + " " + move("would go", was, updated));
        }
        return List.copyOf(lines);
    }

    private static String move(String verb, Ratio was, Ratio is) {
        return was.shown().equals(is.shown())
                ? "stays at " + is.shown() + "."
                : verb + " from " + was.shown() + " to " + is.shown()
                        + is.pointsAbove(was).map(points -> " (" + points + ")").orElse("") + ".";
    }
}
