package org.damat.engine.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult.State;
import org.damat.engine.journal.Status;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.Reliability;
import org.damat.engine.verdict.Baseline;
import org.damat.engine.verdict.Evaluation;
import org.damat.engine.verdict.ExecutionHistory;
import org.damat.engine.verdict.PendingWork;
import org.damat.engine.verdict.ProbeVerification;
import org.damat.engine.verdict.TestBaseline;
import org.damat.engine.verdict.TestReliability;
import org.damat.engine.verdict.VerdictCache;

/**
 * Proposes the repeats and controls that evaluations need. Any pass of a test serves as a control, so controls run only where
 * other mutants bring no pass, and each serves many failures.
 */
record ConfirmationPlanner(
        VerdictCache verdicts,
        Baseline baseline,
        ExecutionHistory history,
        ProbeVerification verification,
        JobFactory jobs,
        int coreCount,
        Set<Heuristic> heuristics) {
    /** Confirmations wait behind attempts until there are this many for each running job, within the two bounds below. */
    private static final int BACKLOG_PER_JOB = 8;

    private static final int MIN_BACKLOG = 64;

    /** Only this many evaluations are considered at a time, the oldest. */
    private static final int MAX_BACKLOG = 512;

    /** The evaluations of one test, oldest first. */
    private record Backlog(TestBaseline test, List<Evaluation> evaluations) {
        Stream<Evaluation> select(State state) {
            return evaluations.stream().filter(evaluation -> evaluation.state() == state);
        }
    }

    /**
     * Returns the jobs, the most useful first.
     *
     * @param overlaps whether a job may start beside one whose outcome would show if it is needed
     */
    Stream<Job.Run> getJobs(Workload workload, boolean overlaps) {
        List<Backlog> backlogs = getBacklogs();
        List<Function<Backlog, Stream<Job.Run>>> kinds = List.of(
                backlog -> getExtraControl(backlog, workload),
                backlog -> getRepeats(backlog, workload, false),
                backlog -> overlaps ? getRepeats(backlog, workload, true) : Stream.empty(),
                backlog -> getControl(backlog, workload, overlaps));
        return kinds.stream().flatMap(kind -> backlogs.stream().flatMap(kind));
    }

    /** Whether confirmations precede attempts. Otherwise they wait, because each pass until then saves controls and repeats. */
    boolean isUrgent(Workload workload) {
        int maxBacklog =
                Math.clamp((long) BACKLOG_PER_JOB * workload.getRunning().size(), MIN_BACKLOG, MAX_BACKLOG);
        PendingWork pending = verdicts.getPendingWork();
        // A build takes disk space while its mutant waits. And runs with a short time limit might never confirm a kill.
        return pending.getConfirmationCount() >= maxBacklog
                || jobs.rules().perMutant()
                || pending.getConfirmations()
                        .limit(1)
                        .anyMatch(oldest -> oldest.executions().getFirst().id() <= history.getLastIdBeforeResume())
                || !heuristics.contains(Heuristic.DEFERRED_CONFIRMATIONS);
    }

    /** Returns the backlog of each test that is not suspended: first one that needs no control, and then the longest. */
    private List<Backlog> getBacklogs() {
        Map<Integer, List<Evaluation>> byTest = new LinkedHashMap<>();
        verdicts.getPendingWork()
                .getConfirmations()
                .limit(MAX_BACKLOG)
                .forEach(evaluation -> byTest.computeIfAbsent(evaluation.getTest(), _ -> new ArrayList<>())
                        .add(evaluation));
        return byTest.entrySet().stream()
                .map(entry -> new Backlog(baseline.getTest(entry.getKey()), entry.getValue()))
                .filter(backlog -> !backlog.test().getStreak().isSuspended())
                .sorted(Comparator.comparing((Backlog backlog) ->
                                !history.wouldStartClean(backlog.test().getIndex()))
                        .thenComparingInt(backlog -> -backlog.evaluations().size()))
                .toList();
    }

    /**
     * Returns the repeats that are ready.
     *
     * @param overlaps whether a repeat may start beside another one of its mutant, if a kill will need both
     */
    private Stream<Job.Run> getRepeats(Backlog backlog, Workload workload, boolean overlaps) {
        int expectedCount = predictRequiredFailureCount(backlog, workload, 0);
        int requiredCount = getReliability(backlog).getRequiredFailureCount();
        return backlog.select(State.NEEDS_REPEAT)
                .filter(evaluation -> {
                    int failureCount = evaluation.failureCount();
                    int runningCount = countRepeats(evaluation, workload);
                    // Enough failures may still need one more, for example under a lower concurrency.
                    if (failureCount == 0 || failureCount >= requiredCount) {
                        return runningCount == 0;
                    }
                    return (overlaps || runningCount == 0) && failureCount + runningCount < expectedCount;
                })
                .map(evaluation -> createRepeat(evaluation, backlog));
    }

    /** Returns a control if more passes would lower the required failure count by more repeats than they cost. */
    private Stream<Job.Run> getExtraControl(Backlog backlog, Workload workload) {
        // Without a sandbox, each repeat comes with a control anyway.
        if (history.sharesState() || !jobs.rules().confirm() || !heuristics.contains(Heuristic.EXTRA_CONTROLS)) {
            return Stream.empty();
        }
        int savedCount = 0;
        for (int count = predictRequiredFailureCount(backlog, workload, 0); count > Reliability.MIN_FAILURES; count--) {
            for (Evaluation evaluation : backlog.evaluations()) {
                savedCount += evaluation.failureCount() > 0
                                && evaluation.failureCount() + countRepeats(evaluation, workload) < count
                        ? 1
                        : 0;
            }
            if (savedCount > 0 && predictRequiredFailureCount(backlog, workload, savedCount) < count) {
                return Stream.of(createControl(backlog, workload));
            }
        }
        return Stream.empty();
    }

    /** Expects the running controls and attempts of the test to pass, and {@code extraPassCount} more. */
    private int predictRequiredFailureCount(Backlog backlog, Workload workload, int extraPassCount) {
        int expectedPassCount = (int) workload.getRunningOfTest(backlog.test().getIndex()).stream()
                .filter(running -> !running.job().is(Job.Purpose.REPEAT))
                .count();
        // A mutant that has passed some tests may yet be killed by another, and then no longer counts as a survivor.
        boolean isSearching =
                verdicts.getPendingWork().getMutantsToAttempt().findAny().isPresent();
        return getReliability(backlog)
                .predictRequiredFailureCount(
                        expectedPassCount + extraPassCount,
                        isSearching ? verdicts.count(Status.LIVE) : Integer.MAX_VALUE);
    }

    /** Returns a control if an evaluation waits for a pass. With {@code overlaps}, also if a running repeat will. */
    private Stream<Job.Run> getControl(Backlog backlog, Workload workload, boolean overlaps) {
        List<Workload.Running> running =
                workload.getRunningOfTest(backlog.test().getIndex());
        int lastPassId = getReliability(backlog).getLastPassId();
        boolean followsRepeat = overlaps
                && heuristics.contains(Heuristic.OVERLAPPING_CONTROLS)
                && jobs.rules().confirm()
                && running.stream()
                        .anyMatch(repeat -> repeat.job().is(Job.Purpose.REPEAT)
                                && repeat.id() > lastPassId
                                && !hasControlAfter(repeat.id(), running));
        return followsRepeat
                        || backlog.select(State.NEEDS_PASS).anyMatch(evaluation -> lacksControl(evaluation, workload))
                ? Stream.of(createControl(backlog, workload))
                : Stream.empty();
    }

    private boolean lacksControl(Evaluation evaluation, Workload workload) {
        return !hasControlAfter(evaluation.passAfterId(), workload.getRunningOfTest(evaluation.getTest()))
                || lacksNullMutant(evaluation, workload);
    }

    private static boolean hasControlAfter(int id, List<Workload.Running> running) {
        return running.stream()
                .anyMatch(other -> other.id() > id && other.job() instanceof Job.Run run && run.isControl());
    }

    private boolean lacksNullMutant(Evaluation evaluation, Workload workload) {
        return evaluation.needsNullMutant()
                && workload.getRunningOfTest(evaluation.getTest()).stream()
                        .map(Workload.Running::job)
                        .noneMatch(job -> job.is(Job.Purpose.NULL_MUTANT)
                                && verification.isExpectedToVerify(
                                        job.mutant(), evaluation.getMutant(), evaluation.getTest()));
    }

    /** The control runs a null mutant if some evaluation needs one. */
    private Job.Run createControl(Backlog backlog, Workload workload) {
        return Stream.concat(backlog.select(State.NEEDS_PASS), backlog.select(State.NEEDS_REPEAT))
                .filter(evaluation -> lacksNullMutant(evaluation, workload))
                .findFirst()
                .map(evaluation -> evaluation.executions().getFirst().nullMutant()
                        ? createRepeat(evaluation, backlog)
                        : createMutated(evaluation, backlog, Job.Purpose.NULL_MUTANT))
                .orElseGet(() -> jobs.createControl(backlog.test()));
    }

    /** Returns the repeat, or the control that must run directly before it. */
    private Job.Run createRepeat(Evaluation evaluation, Backlog backlog) {
        if (jobs.rules().confirm() && !history.wouldStartClean(evaluation.getTest())) {
            return jobs.createControl(backlog.test());
        }
        return createMutated(
                evaluation,
                backlog,
                evaluation.executions().getFirst().nullMutant() ? Job.Purpose.NULL_MUTANT : Job.Purpose.REPEAT);
    }

    private Job.Run createMutated(Evaluation evaluation, Backlog backlog, Job.Purpose purpose) {
        boolean hasTimedOut = evaluation.executions().stream()
                .anyMatch(run -> run.hitSoftTimeout() || run.outcome().cause() == TestOutcome.Cause.HANG_LIMIT);
        return jobs.createMutated(
                evaluation.getMutant(),
                backlog.test(),
                purpose,
                hasTimedOut,
                getConcurrencyLimit(evaluation, getReliability(backlog)));
    }

    /** Returns the test's own limit, or less where concurrency may be why the evaluation is not final. */
    private int getConcurrencyLimit(Evaluation evaluation, TestReliability reliability) {
        Execution.Usage last = evaluation.executions().getLast().usage();
        int requiredCount = reliability.getRequiredFailureCount();
        int limit = Reliability.UNLIMITED_CONCURRENCY;
        if (last.contended()) {
            limit = last.concurrency() > coreCount ? coreCount : 1;
        } else if (evaluation.executions().reversed().stream()
                        .takeWhile(Execution::isInconclusive)
                        .count()
                >= requiredCount) {
            limit = 1;
        } else if (evaluation.failureCount() >= requiredCount
                && evaluation.executions().stream()
                        .filter(Execution::failedWithMutant)
                        .allMatch(run -> run.usage().concurrency() > reliability.getMaxPassedConcurrency())) {
            limit = reliability.getMaxPassedConcurrency();
        }
        return Math.min(limit, reliability.getConcurrencyLimit());
    }

    private static int countRepeats(Evaluation evaluation, Workload workload) {
        return workload.countExecutions(evaluation.getMutant(), evaluation.getTest());
    }

    private TestReliability getReliability(Backlog backlog) {
        return jobs.reliability().getTest(backlog.test().getIndex());
    }
}
