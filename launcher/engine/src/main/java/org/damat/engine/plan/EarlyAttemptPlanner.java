package org.damat.engine.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.damat.engine.journal.Execution;
import org.damat.engine.result.Cost;
import org.damat.engine.result.Reliability;
import org.damat.engine.verdict.Baseline;
import org.damat.engine.verdict.ExecutionHistory;
import org.damat.engine.verdict.TestBaseline;
import org.damat.probes.record.Identity;

/** Proposes attempts while the baseline is waiting for its tests, of mutants that a running baseline would have applied. */
record EarlyAttemptPlanner(
        IntPredicate isEligible, Baseline baseline, ExecutionHistory history, KillPredictor predictor) {
    /** No more can run at once. */
    private static final int MAX_MUTANT_COUNT = 256;

    private record Candidate(int mutant, int test, Cost cost) {}

    /** Spreads the attempts over mutants, items and tests. */
    Stream<Job.Run> getAttempts(Workload workload, Map<Integer, List<Job.Run>> attemptsByItem) {
        return workload.getPreviews().entrySet().stream()
                // Without a nominal time, a test has no timeout yet.
                .filter(preview ->
                        baseline.getTest(preview.getKey()).getListed().nominalMillis() > 0)
                .flatMap(preview -> preview.getValue().wouldApply().stream()
                        .filter(isEligible)
                        .limit(MAX_MUTANT_COUNT)
                        .mapToObj(mutant -> new Candidate(
                                mutant, preview.getKey(), preview.getValue().cost())))
                .filter(candidate ->
                        workload.countExecutions(candidate.mutant(), candidate.test()) == 0 && isOpen(candidate))
                .min(Comparator.<Candidate>comparingInt(candidate -> workload.countExecutions(candidate.mutant()))
                        .thenComparing(candidate -> !predictor.isPreviousKiller(candidate.mutant(), candidate.test())
                                && !predictor.isLikelyKiller(candidate.mutant(), candidate.test()))
                        .thenComparingInt(candidate -> attemptsByItem
                                .getOrDefault(predictor.getItem(candidate.mutant()), List.of())
                                .size())
                        .thenComparingInt(candidate ->
                                workload.getRunningOfTest(candidate.test()).size()))
                .map(this::createJob)
                .stream();
    }

    private boolean isOpen(Candidate candidate) {
        Map<Integer, List<Execution>> executions = history.getExecutionsByTest(candidate.mutant());
        return !executions.containsKey(candidate.test())
                && executions.values().stream().flatMap(List::stream).allMatch(Execution::passed);
    }

    private Job.Run createJob(Candidate candidate) {
        TestBaseline test = baseline.getTest(candidate.test());
        return new Job.Run(
                candidate.mutant(),
                Identity.UNMUTATED,
                test.getPrerequisites(),
                candidate.test(),
                Job.Purpose.EARLY_ATTEMPT,
                ResourceLimits.of(test.getListed(), candidate.cost()),
                Reliability.UNLIMITED_CONCURRENCY,
                Optional.of(candidate.cost()));
    }
}
