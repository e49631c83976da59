package org.damat.reports.score;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.RunResult;
import org.damat.faults.wording.Text;

/** The mutation score, split by how the mutants died. */
public record Kills(Map<KillCause, Integer> counts, Ratio score) {
    public static Kills of(RunResult run) {
        Map<KillCause, Integer> counts = new EnumMap<>(KillCause.class);
        run.verdicts()
                .forEach(verdict -> KillCause.of(verdict).ifPresent(cause -> counts.merge(cause, 1, Integer::sum)));
        return new Kills(counts, run.summary().tally().score());
    }

    /** The share of the applied mutants that died so. The three add up to the score. */
    public Ratio by(KillCause cause) {
        return new Ratio(counts.getOrDefault(cause, 0), score.whole(), score.known());
    }

    /** "20 by an assertion (47.6%), 3 by a crash (7.1%), 0 by a timeout". */
    public String inWords() {
        return Stream.of(KillCause.values())
                .map(cause -> by(cause).part() + " by " + cause.inASentence()
                        + (by(cause).part() > 0 && score.known()
                                ? " (" + by(cause).shown() + ")"
                                : ""))
                .collect(joining(", "));
    }

    /** Said if fewer than half of the kills came from a check. */
    public Optional<String> warning() {
        int unchecked = score.part() - by(KillCause.ASSERTION).part();
        if (2 * unchecked <= score.part()) {
            return Optional.empty();
        }
        String causes = Stream.of(KillCause.TIMEOUT, KillCause.CRASH)
                .filter(counts::containsKey)
                .map(KillCause::inASentence)
                .collect(joining(" or "));
        String rest = score.known()
                ? " By assertions alone, the score is "
                        + by(KillCause.ASSERTION).shown() + "."
                : "";
        return Optional.of("The tests check little: " + unchecked + " of " + Text.count(score.part(), "kill")
                + " came from " + causes + ", and not from an assertion." + rest);
    }
}
