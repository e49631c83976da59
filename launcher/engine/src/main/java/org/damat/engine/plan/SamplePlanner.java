package org.damat.engine.plan;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.damat.engine.verdict.Baseline;
import org.damat.engine.verdict.TestBaseline;
import org.damat.engine.verdict.VerdictCache;
import org.damat.probes.record.Identity;
import org.jspecify.annotations.Nullable;

/**
 * Proposes the executions that show whether a test can apply a mutant that its baseline would not have applied. Unmutated
 * samples serve all mutants at once. A slow test runs with each mutant instead, as long as that takes fewer executions.
 */
final class SamplePlanner {
    /** With more mutants than this, samples are always cheaper. */
    private static final int MAX_MUTANT_COUNT = 16;

    private final VerdictCache verdicts;
    private final Baseline baseline;
    private final JobFactory jobs;
    private final Map<Integer, Set<Integer>> attemptedMutantsByTest = new HashMap<>();

    private final BitSet mutantsOfShards;
    private @Nullable BitSet testsForShards;

    /** A baseline for shards samples for {@code mutantsOfShards}, because each shard would otherwise do so again. */
    SamplePlanner(VerdictCache verdicts, Baseline baseline, JobFactory jobs, BitSet mutantsOfShards) {
        this.verdicts = verdicts;
        this.baseline = baseline;
        this.jobs = jobs;
        this.mutantsOfShards = mutantsOfShards;
    }

    boolean isForShards() {
        return !mutantsOfShards.isEmpty();
    }

    boolean hasWork() {
        return baseline.hasPassed()
                && (!verdicts.getPendingWork().getMutantsAwaitingSamples().isEmpty()
                        || !getTestsForShards().isEmpty());
    }

    private BitSet getTestsForShards() {
        if (testsForShards == null) {
            testsForShards = new BitSet();
            for (TestBaseline test : baseline.getTests()) {
                BitSet unapplied = (BitSet) mutantsOfShards.clone();
                unapplied.andNot(test.getObservations().all().wouldApply());
                testsForShards.set(test.getIndex(), !unapplied.isEmpty());
            }
        }
        BitSet tests = baseline.getUnsampledTests();
        tests.and(testsForShards);
        return tests;
    }

    Stream<Job.Run> getSamples(Workload workload) {
        Set<Integer> mutants = verdicts.getPendingWork().getMutantsAwaitingSamples();
        if (mutants.isEmpty()) {
            return getTestsForShards().stream()
                    .mapToObj(baseline::getTest)
                    .flatMap(test -> findSample(test, workload).stream());
        }
        return mutants.stream()
                .limit(MAX_MUTANT_COUNT)
                .map(mutant -> verdicts.getProgress(mutant).retainRequiredSamples(baseline.getUnsampledTests()).stream()
                        .mapToObj(test -> findJob(mutant, mutants.size(), baseline.getTest(test), workload))
                        .filter(Optional::isPresent)
                        .findFirst()
                        .flatMap(job -> job))
                .flatMap(Optional::stream);
    }

    private Optional<Job.Run> findJob(int mutant, int waitingCount, TestBaseline test, Workload workload) {
        Set<Integer> attempted = attemptedMutantsByTest.computeIfAbsent(test.getIndex(), _ -> new HashSet<>());
        if (test.isQuick() || waitingCount + attempted.size() >= test.getMissingSampleCount(workload.getTime())) {
            return findSample(test, workload);
        }
        if (test.getStreak().isSuspended() || workload.countExecutions(mutant, test.getIndex()) > 0) {
            return Optional.empty();
        }
        attempted.add(mutant);
        int concurrencyLimit = jobs.reliability().getTest(test.getIndex()).getConcurrencyLimit();
        return Optional.of(jobs.createMutated(mutant, test, Job.Purpose.ATTEMPT, false, concurrencyLimit));
    }

    /** A test that has just failed is retried by the planner, one execution at a time. */
    private Optional<Job.Run> findSample(TestBaseline test, Workload workload) {
        boolean isDue = test.getStreak().getLength() == 0
                && workload.countExecutions(Identity.UNMUTATED, test.getIndex())
                        < test.getMissingSampleCount(workload.getTime());
        return isDue ? Optional.of(jobs.createControl(test)) : Optional.empty();
    }
}
