package org.damat.engine.verdict;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.damat.engine.journal.Execution;
import org.jspecify.annotations.Nullable;

/** Indexes the executions of a run by mutant and test, and records what each one followed. */
public final class ExecutionHistory {
    private final Map<Integer, Map<Integer, List<Execution>>> mutatedByMutant = new HashMap<>();
    private final Map<Integer, Map<Integer, List<Execution>>> nullByMutant = new HashMap<>();
    private final Map<Integer, BitSet> executedMutantsByTest = new HashMap<>();
    private final Map<Integer, BitSet> failedMutantsByTest = new HashMap<>();
    private final List<Execution> firstAttempts = new ArrayList<>();

    /** These two sets of ids stay empty in sandboxes. */
    private final Set<Integer> uncleanIds = new HashSet<>();

    private final Set<Integer> idsAfterFailure = new HashSet<>();
    private boolean sharesState = true;
    private @Nullable Execution previous;
    private int lastId;
    private int lastIdBeforeResume;

    /** Sets whether later executions can see the state that earlier ones left. */
    void setSharesState(boolean shared) {
        sharesState = shared;
        previous = null;
    }

    /** Records that the state which the next execution finds is unknown. */
    void forgetPrevious() {
        previous = null;
    }

    void resume() {
        lastIdBeforeResume = lastId;
        previous = null;
    }

    void reserveId(int id) {
        lastId = Math.max(lastId, id);
    }

    void add(Execution execution) {
        reserveId(Math.max(execution.id(), execution.usage().lastStartedId()));
        if (!wouldStartClean(execution.test())) {
            uncleanIds.add(execution.id());
        }
        if (sharesState && previous != null && !previous.passed()) {
            idsAfterFailure.add(execution.id());
        }
        previous = execution;
        if (execution.unmutated()) {
            return;
        }
        List<Execution> executions = (execution.nullMutant() ? nullByMutant : mutatedByMutant)
                .computeIfAbsent(execution.mutant(), _ -> new HashMap<>())
                .computeIfAbsent(execution.test(), _ -> new ArrayList<>(1));
        executions.add(execution);
        if (executions.size() == 1 && execution.applied()) {
            firstAttempts.add(execution);
        }
        executedMutantsByTest
                .computeIfAbsent(execution.test(), _ -> new BitSet())
                .set(execution.mutant());
        if (!execution.passed()) {
            failedMutantsByTest
                    .computeIfAbsent(execution.test(), _ -> new BitSet())
                    .set(execution.mutant());
        }
    }

    void removeTest(int test) {
        getMutants(test, false).stream()
                .boxed()
                .flatMap(mutant -> Stream.of(mutatedByMutant.get(mutant), nullByMutant.get(mutant)))
                .filter(Objects::nonNull)
                .forEach(byTest -> byTest.remove(test));
        executedMutantsByTest.remove(test);
        failedMutantsByTest.remove(test);
    }

    /**
     * Whether the next execution of {@code test} is safe from state that a mutant left. Without a sandbox it is safe only
     * directly after a passing control of that test, because even a surviving mutant can leave state.
     */
    public boolean wouldStartClean(int test) {
        return !sharesState
                || (previous != null && previous.isControl() && previous.passed() && previous.test() == test);
    }

    public boolean sharesState() {
        return sharesState;
    }

    boolean startedClean(Execution execution) {
        return !uncleanIds.contains(execution.id());
    }

    boolean followsFailure(Execution execution) {
        return idsAfterFailure.contains(execution.id());
    }

    public boolean hasMutatedExecutions() {
        return !executedMutantsByTest.isEmpty();
    }

    /** Returns the executions with {@code mutant} by test, without those of its null mutant. */
    public Map<Integer, List<Execution>> getExecutionsByTest(int mutant) {
        return mutatedByMutant.getOrDefault(mutant, Map.of());
    }

    List<Execution> getExecutions(int mutant, int test, boolean ofNullMutant) {
        return (ofNullMutant ? nullByMutant : mutatedByMutant)
                .getOrDefault(mutant, Map.of())
                .getOrDefault(test, List.of());
    }

    /** Returns the mutants that {@code test} has run with; with {@code onlyFailed}, those with which it did not always pass. */
    BitSet getMutants(int test, boolean onlyFailed) {
        return (onlyFailed ? failedMutantsByTest : executedMutantsByTest).getOrDefault(test, new BitSet());
    }

    /** Returns the first execution of each mutant with each test, if it applied the mutant. The list only grows. */
    public List<Execution> getFirstAttempts() {
        return Collections.unmodifiableList(firstAttempts);
    }

    public int getLastId() {
        return lastId;
    }

    public int getLastIdBeforeResume() {
        return lastIdBeforeResume;
    }
}
