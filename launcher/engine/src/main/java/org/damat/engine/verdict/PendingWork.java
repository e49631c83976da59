package org.damat.engine.verdict;

import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;

/** Lists the pending mutants by the work that they need next. */
public final class PendingWork {
    private final List<Integer> order;
    private final int[] positions;
    private final boolean needsAllTests;
    private final BitSet attemptPositions = new BitSet();
    private final Set<Integer> awaitingSamples = new LinkedHashSet<>();
    private final Map<Integer, List<Evaluation>> confirmationsByMutant = new LinkedHashMap<>();

    /**
     * @param order all mutant ids, in the order in which to attempt them
     * @param needsAllTests whether a mutant continues with other tests after a failure
     */
    PendingWork(List<Integer> order, boolean needsAllTests) {
        this.order = order;
        this.needsAllTests = needsAllTests;
        this.positions = new int[order.size()];
        IntStream.range(0, order.size()).forEach(position -> positions[order.get(position)] = position);
    }

    void update(int mutant, MutantProgress progress, boolean lacksSamples) {
        if (progress.getStatus() != Status.PENDING) {
            remove(mutant);
            return;
        }
        Optional<Evaluation> kill = needsAllTests ? Optional.empty() : progress.findLikeliestKill();
        attemptPositions.set(
                positions[mutant], kill.isEmpty() && !progress.getOpenTests().isEmpty());
        if (kill.isEmpty() && lacksSamples) {
            awaitingSamples.add(mutant);
        } else {
            awaitingSamples.remove(mutant);
        }
        List<Evaluation> confirmations = kill.map(List::of).orElseGet(() -> progress.getUnconfirmed(needsAllTests));
        if (confirmations.isEmpty()) {
            confirmationsByMutant.remove(mutant);
        } else {
            confirmationsByMutant.put(mutant, confirmations);
        }
    }

    void remove(int mutant) {
        attemptPositions.clear(positions[mutant]);
        awaitingSamples.remove(mutant);
        confirmationsByMutant.remove(mutant);
    }

    /** Returns the mutants that have open tests, and no failure to confirm first. */
    public IntStream getMutantsToAttempt() {
        return attemptPositions.stream().map(order::get);
    }

    public boolean needsAttempt(int mutant) {
        return attemptPositions.get(positions[mutant]);
    }

    /** Returns the mutants that have run with all their tests, but may yet apply in a test that lacks samples. */
    public Set<Integer> getMutantsAwaitingSamples() {
        return Collections.unmodifiableSet(awaitingSamples);
    }

    /** Returns the evaluations that need a repeat or a pass, the oldest first. */
    public Stream<Evaluation> getConfirmations() {
        return confirmationsByMutant.values().stream().flatMap(List::stream);
    }

    /** Returns how many mutants have an evaluation that needs a repeat or a pass. */
    public int getConfirmationCount() {
        return confirmationsByMutant.size();
    }

    public boolean needsConfirmation(int mutant) {
        return confirmationsByMutant.containsKey(mutant);
    }
}
