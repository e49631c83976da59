package org.damat.engine.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.engine.verdict.Baseline;
import org.damat.engine.verdict.ExecutionHistory;
import org.damat.engine.verdict.PendingWork;
import org.damat.engine.verdict.TestReliability;
import org.damat.engine.verdict.VerdictCache;

/** Proposes the executions of mutants with tests that have not applied them yet. */
record AttemptPlanner(
        VerdictCache verdicts,
        Baseline baseline,
        ExecutionHistory history,
        KillPredictor predictor,
        TestRanking ranking,
        JobFactory jobs) {
    /** More mutants than can run at once, so that some of them are not running. */
    private static final int MAX_MUTANT_COUNT = 2048;

    /** Returns the running attempts by item. */
    Map<Integer, List<Job.Run>> groupByItem(Workload workload) {
        Map<Integer, List<Job.Run>> attemptsByItem = new HashMap<>();
        for (Workload.Running running : workload.getRunning()) {
            if (running.job() instanceof Job.Run run && run.isAttempt()) {
                attemptsByItem
                        .computeIfAbsent(predictor.getItem(run.mutant()), _ -> new ArrayList<>())
                        .add(run);
            }
        }
        return attemptsByItem;
    }

    /** Returns attempts of mutants that are not running. Those whose program is built go first, so that few builds are kept. */
    Stream<Job.Run> getAttempts(Workload workload, int minConcurrency) {
        Map<Integer, List<Job.Run>> attemptsByItem = groupByItem(workload);
        PendingWork pending = verdicts.getPendingWork();
        IntStream built = workload.getBuilds().stream()
                .mapToInt(build -> build)
                .filter(build -> build >= 0 && build < jobs.table().mutants().size() && pending.needsAttempt(build));
        return IntStream.concat(built, pending.getMutantsToAttempt().limit(MAX_MUTANT_COUNT))
                .filter(mutant -> workload.countExecutions(mutant) == 0)
                .boxed()
                .flatMap(mutant -> findAttempt(mutant, workload, minConcurrency, attemptsByItem).stream());
    }

    /** Returns attempts of mutants that are running with another test, which is not expected to kill them. */
    Stream<Job.Run> getSpeculativeAttempts(Workload workload, int minConcurrency) {
        Map<Integer, List<Job.Run>> attemptsByItem = groupByItem(workload);
        return verdicts.getPendingWork()
                .getMutantsToAttempt()
                .limit(MAX_MUTANT_COUNT)
                .filter(mutant -> attemptsByItem.getOrDefault(predictor.getItem(mutant), List.of()).stream()
                        .noneMatch(attempt -> attempt.mutant() == mutant && isLikelyKill(attempt)))
                .boxed()
                .sorted(Comparator.comparingInt(workload::countExecutions))
                .flatMap(mutant -> findAttempt(mutant, workload, minConcurrency, attemptsByItem).stream());
    }

    private boolean isLikelyKill(Job.Run attempt) {
        return predictor.isLikelyKiller(attempt.mutant(), attempt.test());
    }

    private Optional<Job.Run> findAttempt(
            int mutant, Workload workload, int minConcurrency, Map<Integer, List<Job.Run>> attemptsByItem) {
        IntPredicate canStart = test -> workload.countExecutions(mutant, test) == 0
                && !baseline.getTest(test).getStreak().isSuspended()
                && jobs.reliability().getTest(test).getConcurrencyLimit() >= minConcurrency;
        List<Job.Run> attemptsOnItem = attemptsByItem.getOrDefault(predictor.getItem(mutant), List.of());
        return ranking.findBestTest(mutant, verdicts.getProgress(mutant).getOpenTests(), canStart, attemptsOnItem)
                .map(test -> {
                    TestReliability reliability = jobs.reliability().getTest(test.getIndex());
                    int concurrencyLimit = history.getExecutionsByTest(mutant).containsKey(test.getIndex())
                            ? reliability.getConcurrencyLimit()
                            : reliability.getExploratoryConcurrencyLimit();
                    return jobs.createMutated(mutant, test, Job.Purpose.ATTEMPT, false, concurrencyLimit);
                });
    }
}
