package org.damat.engine.verdict;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.MutantTestResult.State;
import org.damat.engine.journal.Status;
import org.jspecify.annotations.Nullable;

/** The results of one mutant with all tests. Updating one test takes the same time however many tests there are. */
public final class MutantProgress {
    /** A soft timeout is expensive to confirm, so up to this many tests get a chance to kill the mutant sooner. */
    private static final int MAX_SOFT_TIMEOUT_COUNT = 3;

    private final SortedMap<Integer, MutantTestResult> results = new TreeMap<>();
    private final SortedMap<Integer, Evaluation> unconfirmed = new TreeMap<>();
    private final Map<State, Integer> stateCounts = new EnumMap<>(State.class);
    private final BitSet openTests = new BitSet();

    /** The tests that need no samples for this mutant, because it runs with them. */
    private final BitSet exemptTests = new BitSet();

    private Status status;

    /** The tests that may still evaluate a mutant whose other results were imported; null if nothing was imported. */
    private @Nullable BitSet remainingTests;

    MutantProgress(Status status) {
        this.status = status;
    }

    void restrictTo(BitSet tests) {
        remainingTests = tests;
    }

    boolean isImported() {
        return remainingTests != null;
    }

    boolean isEvaluatedHere(int test) {
        return remainingTests == null || remainingTests.get(test);
    }

    void setResult(int test, @Nullable MutantTestResult result, @Nullable Evaluation evaluation) {
        MutantTestResult previous = result == null ? results.remove(test) : results.put(test, result);
        if (previous != null) {
            stateCounts.computeIfPresent(previous.state(), (_, count) -> count == 1 ? null : count - 1);
        }
        if (result != null) {
            stateCounts.merge(result.state(), 1, Integer::sum);
        }
        if (evaluation != null && evaluation.state().needsConfirmation()) {
            unconfirmed.put(test, evaluation);
        } else {
            unconfirmed.remove(test);
        }
    }

    void setSelection(int test, boolean isOpen, boolean isExempt) {
        openTests.set(test, isOpen);
        exemptTests.set(test, isExempt);
    }

    void setStatus(Status current) {
        status = current;
    }

    public Status getStatus() {
        return status;
    }

    Set<State> getStates() {
        return stateCounts.keySet();
    }

    List<MutantTestResult> getResults() {
        return List.copyOf(results.values());
    }

    /** Returns the tests that have yet to apply the mutant. The caller must not change the result. */
    public BitSet getOpenTests() {
        return openTests;
    }

    /** Removes from {@code unsampledTests} the tests whose samples this mutant does not need, and returns it. */
    public BitSet retainRequiredSamples(BitSet unsampledTests) {
        unsampledTests.andNot(exemptTests);
        if (remainingTests != null) {
            unsampledTests.and(remainingTests);
        }
        return unsampledTests;
    }

    /** Whether it has passed some test, and no test seems to kill it. */
    boolean isSurvivor() {
        return stateCounts.containsKey(State.SURVIVED)
                && !stateCounts.containsKey(State.KILLED)
                && unconfirmed.values().stream().noneMatch(this::isUnconfirmedKill);
    }

    /** Returns the failure that must be confirmed or refuted before the mutant runs with further tests. */
    Optional<Evaluation> findLikeliestKill() {
        List<Evaluation> failed =
                unconfirmed.values().stream().filter(this::isUnconfirmedKill).toList();
        return failed.stream()
                .filter(evaluation ->
                        !getResult(evaluation).lastFailure().orElseThrow().hitSoftTimeout())
                .max(Comparator.comparingInt(Evaluation::failureCount))
                .or(() -> failed.stream()
                        .filter(_ -> openTests.isEmpty() || failed.size() >= MAX_SOFT_TIMEOUT_COUNT)
                        .min(Comparator.comparingInt(
                                evaluation -> getResult(evaluation).last().id())));
    }

    List<Evaluation> getUnconfirmed(boolean includeKills) {
        return unconfirmed.values().stream()
                .filter(evaluation -> includeKills || !isUnconfirmedKill(evaluation))
                .toList();
    }

    private boolean isUnconfirmedKill(Evaluation evaluation) {
        return getResult(evaluation).isUnconfirmedKill();
    }

    private MutantTestResult getResult(Evaluation evaluation) {
        return requireNonNull(results.get(evaluation.getTest()));
    }
}
