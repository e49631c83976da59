package org.damat.engine.verdict;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Verdict;
import org.jspecify.annotations.Nullable;

/** Caches the progress of each mutant, and evaluates again only the mutants and tests that an entry has invalidated. */
public final class VerdictCache {
    private final MutantEvaluator evaluator;
    private final BitSet chosenMutants;
    private final PendingWork pendingWork;

    /** A mutant with a fixed status has no entry. */
    private final Map<Integer, MutantProgress> progressByMutant = new HashMap<>();

    private final Map<Integer, Status> statuses = new HashMap<>();
    private final Map<Status, Integer> statusCounts = new EnumMap<>(Status.class);
    private final BitSet survivors = new BitSet();
    private final BitSet staleMutants = new BitSet();
    private final Map<Integer, Set<Integer>> staleTestsByMutant = new HashMap<>();

    /** These two map a test to the mutants to invalidate when it passes, and when its samples are complete. */
    private final Map<Integer, BitSet> passListeners = new HashMap<>();

    private final Map<Integer, BitSet> sampleListeners = new HashMap<>();
    private boolean isDamaged;

    /** {@code chosenMutants} are the mutants that the run evaluates. The caller may add to that set, and then invalidates all. */
    VerdictCache(MutantEvaluator evaluator, BitSet chosenMutants, PendingWork pendingWork) {
        this.evaluator = evaluator;
        this.chosenMutants = chosenMutants;
        this.pendingWork = pendingWork;
        invalidateAll();
    }

    void setDamaged(boolean damaged) {
        isDamaged = damaged;
        invalidateAll();
    }

    void invalidateAll() {
        staleMutants.or(chosenMutants);
    }

    void invalidate(int mutant) {
        staleMutants.set(mutant, chosenMutants.get(mutant));
    }

    void invalidate(int mutant, int test) {
        if (chosenMutants.get(mutant) && !staleMutants.get(mutant)) {
            staleTestsByMutant.computeIfAbsent(mutant, _ -> new HashSet<>()).add(test);
        }
    }

    void invalidate(@Nullable BitSet mutants, int test) {
        if (mutants != null && !statuses.isEmpty()) {
            mutants.stream().forEach(mutant -> invalidate(mutant, test));
        }
    }

    void notifyPassListeners(int test) {
        invalidate(passListeners.remove(test), test);
    }

    void notifySampleListeners(int test) {
        invalidate(sampleListeners.remove(test), test);
    }

    /** Only kills depend on the number of survivors, and that number does not depend on kills, so two rounds suffice. */
    public VerdictCache refresh() {
        refreshStale();
        evaluator.reliability().setSurvivorCount(survivors.cardinality());
        refreshStale();
        return this;
    }

    private void refreshStale() {
        SuiteReliability reliability = evaluator.reliability();
        reliability.refreshCriteria((test, previous) -> {
            boolean affectsOnlyFailures =
                    previous.concurrencyLimit() == reliability.getCriteria(test).concurrencyLimit();
            invalidate(evaluator.history().getMutants(test, affectsOnlyFailures), test);
        });
        staleTestsByMutant.forEach((mutant, tests) -> {
            MutantProgress progress = progressByMutant.get(mutant);
            if (progress != null && !staleMutants.get(mutant)) {
                update(mutant, progress, tests.stream().mapToInt(test -> test));
            }
        });
        staleTestsByMutant.clear();
        staleMutants.stream().forEach(this::rebuild);
        staleMutants.clear();
    }

    private void rebuild(int mutant) {
        Optional<Status> fixedStatus = evaluator.findFixedStatus(mutant);
        if (fixedStatus.isPresent()) {
            progressByMutant.remove(mutant);
            setStatus(mutant, fixedStatus.get());
            survivors.clear(mutant);
            pendingWork.remove(mutant);
        } else {
            MutantProgress progress = evaluator.createProgress(mutant);
            progressByMutant.put(mutant, progress);
            update(mutant, progress, evaluator.getRelevantTests(mutant).stream());
        }
    }

    private void update(int mutant, MutantProgress progress, IntStream tests) {
        tests.forEach(test -> {
            if (evaluator.updateTest(progress, mutant, test)) {
                passListeners.computeIfAbsent(test, _ -> new BitSet()).set(mutant);
            }
        });
        progress.setStatus(evaluator.getStatus(progress, mutant, isDamaged));
        setStatus(mutant, progress.getStatus());
        survivors.set(mutant, progress.isSurvivor());
        // The mutant is pending until the last of its tests is sampled, so it need not listen to the others.
        int lastUnsampledTest = progress.getStatus() == Status.PENDING
                        && progress.getOpenTests().isEmpty()
                ? evaluator.getMissingSamples(progress).length() - 1
                : -1;
        if (lastUnsampledTest >= 0) {
            sampleListeners
                    .computeIfAbsent(lastUnsampledTest, _ -> new BitSet())
                    .set(mutant);
        }
        pendingWork.update(mutant, progress, lastUnsampledTest >= 0);
    }

    private void setStatus(int mutant, Status status) {
        Optional.ofNullable(statuses.put(mutant, status))
                .ifPresent(previous -> statusCounts.merge(previous, -1, Integer::sum));
        statusCounts.merge(status, 1, Integer::sum);
    }

    /** {@code mutant} must be one of those that {@link PendingWork} lists. */
    public MutantProgress getProgress(int mutant) {
        return requireNonNull(progressByMutant.get(mutant));
    }

    public Status getStatus(int mutant) {
        return statuses.getOrDefault(mutant, Status.PENDING);
    }

    public int count(Status status) {
        return statusCounts.getOrDefault(status, 0);
    }

    /** Takes time in proportion to the mutant's results. */
    public Verdict getVerdict(int mutant) {
        MutantProgress progress = progressByMutant.get(mutant);
        return progress == null
                ? Verdict.untried(evaluator.table().mutants().get(mutant), getStatus(mutant))
                : evaluator.toVerdict(progress, mutant);
    }

    public List<Verdict> getAll() {
        return IntStream.range(0, evaluator.table().mutants().size())
                .mapToObj(this::getVerdict)
                .toList();
    }

    public PendingWork getPendingWork() {
        return pendingWork;
    }
}
