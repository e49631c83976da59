package org.damat.engine.result;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;

/** How many of some mutants have each status. {@code likelyKilled} are pending ones whose failure awaits its repeat. */
public record Tally(Map<Status, Integer> counts, int likelyKilled) {
    public static Tally ofVerdicts(List<Verdict> verdicts) {
        return new Tally(of(verdicts.stream().map(Verdict::status)).counts, (int)
                verdicts.stream().filter(Verdict::isLikelyKilled).count());
    }

    public static Tally of(Stream<Status> statuses) {
        Map<Status, Integer> counts = new EnumMap<>(Status.class);
        statuses.forEach(status -> counts.merge(status, 1, Integer::sum));
        return new Tally(Collections.unmodifiableMap(counts), 0);
    }

    public int count(Status status) {
        return counts.getOrDefault(status, 0);
    }

    public int count(Predicate<Status> which) {
        return Stream.of(Status.values()).filter(which).mapToInt(this::count).sum();
    }

    public Ratio operationCoverage() {
        return new Ratio(count(Status::applied), count(Status::covered), likelyKilled == 0);
    }

    /** A kill takes longer to confirm than a survivor, so the score of a run that stopped before that would be too low. */
    public Ratio score() {
        return new Ratio(count(Status.KILLED), count(Status::applied), likelyKilled == 0);
    }
}
