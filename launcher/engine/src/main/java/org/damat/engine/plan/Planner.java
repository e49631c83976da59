package org.damat.engine.plan;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Reliability;
import org.damat.engine.result.TestResult;
import org.damat.engine.result.Verdict;
import org.damat.engine.verdict.Baseline;
import org.damat.engine.verdict.BuildResults;
import org.damat.engine.verdict.ExecutionHistory;
import org.damat.engine.verdict.ExternalResults;
import org.damat.engine.verdict.PendingWork;
import org.damat.engine.verdict.RunState;
import org.damat.engine.verdict.TestBaseline;
import org.damat.engine.verdict.VerdictCache;
import org.damat.faults.model.FaultTable;
import org.damat.probes.record.Identity;

/** Decides which job starts next. {@link #getJobsByPriority} is the only place that orders kinds of work. */
public final class Planner {
    private final Started.Rules rules;
    private final Capacity capacity;
    private final Set<Heuristic> heuristics;
    private final Baseline baseline;
    private final ExecutionHistory history;
    private final BuildResults builds;
    private final VerdictCache verdicts;
    private final JobFactory jobs;
    private final KillPredictor predictor;
    private final AttemptPlanner attempts;
    private final EarlyAttemptPlanner earlyAttempts;
    private final ConfirmationPlanner confirmations;
    private final SamplePlanner samples;

    /** Takes from {@code state} the parts that each kind of work needs. */
    public static Planner of(RunState state, Capacity capacity, Set<Heuristic> heuristics) {
        return new Planner(state, capacity, heuristics);
    }

    private Planner(RunState state, Capacity capacity, Set<Heuristic> heuristics) {
        Started started = state.getStarted();
        FaultTable table = state.getTable();
        ExternalResults external = state.getExternalResults();
        this.rules = started.rules();
        this.capacity = capacity;
        this.heuristics = heuristics;
        this.baseline = state.getBaseline();
        this.history = state.getHistory();
        this.builds = state.getBuilds();
        this.verdicts = state.getVerdicts();
        this.jobs = new JobFactory(rules, table, state.getReliability());
        this.predictor = new KillPredictor(table, started.earlierKillers(), history.getFirstAttempts());
        TestRanking ranking = new TestRanking(rules, baseline, predictor, heuristics);
        this.attempts = new AttemptPlanner(verdicts, baseline, history, predictor, ranking, jobs);
        BitSet toEvaluate = state.getChosenCount() == 0 ? started.inScope(table) : started.chosen(table);
        table.mutants().stream()
                .filter(mutant -> Verdict.givenByTheTable(mutant).isPresent())
                .forEach(mutant -> toEvaluate.clear(mutant.id()));
        boolean isBaselineForShards = state.getChosenCount() == 0;
        IntPredicate mayStartEarly = mutant -> toEvaluate.get(mutant)
                && !isBaselineForShards
                && table.mutants().get(mutant).delayPerCall().isZero()
                && external.getReusedByTest(mutant).isEmpty();
        this.earlyAttempts = new EarlyAttemptPlanner(mayStartEarly, baseline, history, predictor);
        this.confirmations = new ConfirmationPlanner(
                verdicts, baseline, history, state.getVerification(), jobs, capacity.cores(), heuristics);
        this.samples = new SamplePlanner(verdicts, baseline, jobs, isBaselineForShards ? toEvaluate : new BitSet());
    }

    /**
     * Returns the job to start next, or the build that it needs. There is none until a job ends or a delay is over.
     *
     * @param isMutantExclusive whether two executions of one mutant would disturb each other
     */
    public Optional<Job> findNextJob(Workload workload, boolean isMutantExclusive) {
        if (mustStop()) {
            return Optional.empty();
        }
        verdicts.refresh();
        predictor.learnNewAttempts();
        // Jobs with a concurrency limit go last, so that they slow no other job.
        for (int minConcurrency :
                heuristics.contains(Heuristic.LIMITED_JOBS_LAST) ? List.of(capacity.maxJobCount(), 1) : List.of(1)) {
            for (Supplier<Stream<? extends Job>> source : getJobsByPriority(workload, minConcurrency)) {
                Optional<? extends Job> next = source.get()
                        .filter(job -> !workload.isBuilding(getBuild(job)))
                        .filter(job -> !isMutantExclusive || workload.countExecutions(job.mutant()) == 0)
                        .filter(job -> job.concurrencyLimit() >= minConcurrency
                                || job.is(Job.Purpose.BASELINE)
                                || job.is(Job.Purpose.RETRY))
                        .findFirst();
                if (next.isPresent()) {
                    int build = getBuild(next.get());
                    return Optional.of(
                            workload.getBuilds().contains(build)
                                    ? next.get()
                                    : new Job.Build(build, Reliability.UNLIMITED_CONCURRENCY));
                }
            }
        }
        return Optional.empty();
    }

    /** Returns the sources of jobs, the most urgent first. */
    private List<Supplier<Stream<? extends Job>>> getJobsByPriority(Workload workload, int minConcurrency) {
        if (!baseline.hasPassed()) {
            return List.of(
                    () -> getBaselines(workload),
                    () -> getDependencyAnalysis(workload),
                    () -> mayStartEarly()
                            ? earlyAttempts.getAttempts(workload, attempts.groupByItem(workload))
                            : Stream.empty());
        }
        return List.of(
                () -> getDependencyAnalysis(workload),
                () -> getRetries(workload),
                () -> confirmations.isUrgent(workload) ? confirmations.getJobs(workload, false) : Stream.empty(),
                () -> samples.getSamples(workload),
                () -> attempts.getAttempts(workload, minConcurrency),
                () -> confirmations.getJobs(workload, true),
                () -> heuristics.contains(Heuristic.SPECULATIVE_ATTEMPTS)
                        ? attempts.getSpeculativeAttempts(workload, minConcurrency)
                        : Stream.empty());
    }

    private static int getBuild(Job job) {
        return job instanceof Job.Run run ? run.build() : Identity.UNMUTATED;
    }

    private Stream<Job.Run> getBaselines(Workload workload) {
        return baseline.getUnprovenTests().stream()
                .filter(test ->
                        test.getKind() != TestResult.Kind.BROKEN && isDue(test, test.getMaxParallelCount(), workload))
                .map(jobs::createBaseline);
    }

    private Stream<Job> getDependencyAnalysis(Workload workload) {
        return baseline.isSettled()
                        && baseline.needsDependencyAnalysis()
                        && !workload.isAnalyzingDependencies()
                        && hasPendingWork()
                ? Stream.of(new Job.DependencyAnalysis())
                : Stream.empty();
    }

    private Stream<Job.Run> getRetries(Workload workload) {
        return baseline.getFailingTests().stream()
                .filter(test -> hasPendingWork() && isDue(test, 1, workload))
                .map(jobs::createControl);
    }

    private static boolean isDue(TestBaseline test, int maxParallelCount, Workload workload) {
        return workload.countExecutions(Identity.UNMUTATED, test.getIndex()) < maxParallelCount
                && workload.getTime() >= test.getBackoffEnd();
    }

    /** Without a sandbox, a mutant could fail the baseline. */
    private boolean mayStartEarly() {
        return heuristics.contains(Heuristic.EARLY_ATTEMPTS)
                && !history.sharesState()
                && !rules.perMutant()
                && rules.confirm()
                && !baseline.hasSuspendedTest();
    }

    private boolean mustStop() {
        return baseline.hasFailed()
                || baseline.hasDownTest()
                || builds.findFailure(Identity.UNMUTATED).isPresent();
    }

    private boolean hasPendingWork() {
        return !baseline.hasPassed() || verdicts.refresh().count(Status.PENDING) > 0 || samples.isForShards();
    }

    /** Whether a job will be due after a delay, although there is none now and none is running. */
    public boolean isWaiting() {
        return !mustStop() && hasPendingWork() && (!baseline.getFailingTests().isEmpty() || samples.hasWork());
    }

    /** Whether {@code job}, which is running, can no longer change a verdict. */
    public boolean isObsolete(Job job) {
        if (mustStop()) {
            return true;
        }
        if (!(job instanceof Job.Run run) || run.isControl() || !baseline.hasPassed()) {
            return false;
        }
        PendingWork pending = verdicts.refresh().getPendingWork();
        return verdicts.getStatus(run.mutant()) != Status.PENDING
                || (run.isAttempt()
                        && !pending.needsAttempt(run.mutant())
                        && !pending.getMutantsAwaitingSamples().contains(run.mutant()));
    }

    /** Whether the mutant whose program, or null mutant's program, has the MUTATIONOPT {@code build} has tests to run. */
    public boolean needsBuild(int build) {
        if (build == Identity.UNMUTATED) {
            return true;
        }
        int mutant = build % jobs.table().mutants().size();
        PendingWork pending = verdicts.refresh().getPendingWork();
        return pending.needsAttempt(mutant)
                || pending.needsConfirmation(mutant)
                || pending.getMutantsAwaitingSamples().contains(mutant);
    }
}
