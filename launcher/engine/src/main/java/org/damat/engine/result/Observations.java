package org.damat.engine.result;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.probes.record.Notice;
import org.damat.probes.record.Observation;
import org.jspecify.annotations.Nullable;

/**
 * What the probes saw in all the passing unmutated executions of one test. Its sets and maps are never changed.
 *
 * @param all the greatest number of calls, the widest range of values and all different messages
 * @param first what later executions are compared with
 * @param varying the numbers of the values that differed between executions
 */
public record Observations(Observation all, @Nullable Observation first, BitSet varying, boolean alwaysReachesAProbe) {
    public static final Observations NONE =
            new Observations(new Observation(Map.of(), Map.of(), new BitSet(), Map.of()), null, new BitSet(), true);

    /** Whether the observation would change what is known, apart from how often models are called. */
    public boolean isNew(Observation seen) {
        if (first == null
                || !all.calls().keySet().containsAll(seen.calls().keySet())
                || (alwaysReachesAProbe && seen.calls().isEmpty())) {
            return true;
        }
        return seen.wouldApply().stream().anyMatch(mutant -> !all.wouldApply().get(mutant))
                || differences(first, seen).anyMatch(item -> !varying.get(item));
    }

    public Observations and(Observation seen) {
        Observation earliest = Objects.requireNonNullElse(first, seen);
        BitSet differing = (BitSet) varying.clone();
        differences(earliest, seen).forEach(differing::set);
        return new Observations(
                all.and(seen, Math::max),
                earliest,
                differing,
                alwaysReachesAProbe && !seen.calls().isEmpty());
    }

    private static IntStream differences(Observation one, Observation other) {
        return Stream.concat(one.values().keySet().stream(), other.values().keySet().stream())
                .filter(item -> {
                    Observation.Values these = one.values().get(item);
                    Observation.Values those = other.values().get(item);
                    return these == null || those == null || !these.sameAs(those);
                })
                .mapToInt(item -> item);
    }

    public long calls(int model) {
        return all.calls().getOrDefault(model, 0L);
    }

    public List<Observation.Message> messages(int model) {
        return all.messages().getOrDefault(model, List.of());
    }

    public long count(Notice notice) {
        return all.notices().getOrDefault(notice, 0L);
    }

    public int modelsReached() {
        return all.calls().size();
    }

    public boolean reachesAProbe() {
        return !all.calls().isEmpty();
    }

    public Optional<Observation.Values> values(int item) {
        return Optional.ofNullable(all.values().get(item));
    }

    /** Whether some execution would have applied the mutant. */
    public boolean wouldApply(Mutant mutant) {
        return all.wouldApply().get(mutant.id());
    }

    /** False only if no execution would have applied the mutant, and all saw the same values in its item. */
    public boolean mayApply(Mutant mutant, FaultTable table) {
        if (wouldApply(mutant)) {
            return true;
        }
        int item = table.itemOf(mutant);
        return varying.get(item) || varying.get(table.items().size() + item);
    }
}
