package org.damat.engine.result;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;

/**
 * What changed from one run to another. Mutants are matched by definition, and only where both runs judged them.
 *
 * @param changes the keys of the mutants concerned
 */
public record Comparison(RunSummary before, RunSummary after, Map<Change, List<String>> changes) {
    /** What can become of a mutant. */
    public enum Change {
        NEWLY_KILLED,
        NEWLY_LIVE,
        OTHERWISE_CHANGED,
        ADDED,
        REMOVED
    }

    public static Comparison of(RunSummary before, RunSummary after) {
        Map<Change, List<String>> changes = new EnumMap<>(Change.class);
        Stream.concat(after.conclusion().statuses().keySet().stream(), before.conclusion().statuses().keySet().stream())
                .distinct()
                .forEach(key -> change(before, after, key)
                        .ifPresent(change -> changes.computeIfAbsent(change, _ -> new ArrayList<>())
                                .add(key)));
        return new Comparison(before, after, changes);
    }

    private static Optional<Change> change(RunSummary before, RunSummary after, String key) {
        Status was = before.statusOf(key).orElse(null);
        Status is = after.statusOf(key).orElse(null);
        if (was == null || is == null) {
            return Optional.of(was == null ? Change.ADDED : Change.REMOVED);
        }
        if (was == is || !before.isConclusive(was) || !after.isConclusive(is)) {
            return Optional.empty();
        }
        return Optional.of(
                is == Status.KILLED
                        ? Change.NEWLY_KILLED
                        : is == Status.LIVE ? Change.NEWLY_LIVE : Change.OTHERWISE_CHANGED);
    }

    public List<String> of(Change change) {
        return changes.getOrDefault(change, List.of());
    }

    /** The counts of statuses in each run, for the mutants that both runs judged. */
    public record Shared(int count, Tally before, Tally after) {}

    /** A verdict that needed tests which its run left out counts as unchanged. */
    public Shared shared() {
        List<String> keys = after.conclusion().statuses().keySet().stream()
                .filter(key -> before.hasJudged(key) && after.hasJudged(key))
                .toList();
        return new Shared(
                keys.size(),
                Tally.of(keys.stream().map(key -> bestKnown(before, after, key))),
                Tally.of(keys.stream().map(key -> bestKnown(after, before, key))));
    }

    /** The earlier run, with the later one's verdicts wherever that has settled one. */
    public Tally updated() {
        return Tally.of(before.conclusion().statuses().keySet().stream().map(key -> bestKnown(after, before, key)));
    }

    private static Status bestKnown(RunSummary own, RunSummary other, String key) {
        return own.conclusiveStatusOf(key)
                .or(() -> other.conclusiveStatusOf(key))
                .or(() -> own.statusOf(key))
                .or(() -> other.statusOf(key))
                .orElseThrow();
    }

    public boolean isOfWholeRuns() {
        return before.isWhole() && after.isWhole();
    }

    /** The keys of mutants that were killed and that the tests now miss. */
    public List<String> regressions() {
        return Stream.concat(of(Change.NEWLY_LIVE).stream(), of(Change.OTHERWISE_CHANGED).stream())
                .filter(key -> before.statusOf(key).orElseThrow() == Status.KILLED)
                .filter(key -> after.statusOf(key).orElseThrow().isMissed())
                .toList();
    }
}
