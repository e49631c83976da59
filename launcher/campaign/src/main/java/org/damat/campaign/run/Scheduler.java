package org.damat.campaign.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.damat.campaign.open.OpenRun;
import org.damat.campaign.outcome.OutcomeClassifier;
import org.damat.campaign.pool.CompletedExecution;
import org.damat.campaign.pool.DependencyAnalyzer;
import org.damat.campaign.pool.JobRunner;
import org.damat.campaign.pool.Pool;
import org.damat.campaign.pool.Task;
import org.damat.campaign.pool.TestTarget;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.Capacity;
import org.damat.engine.plan.Heuristic;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.Planner;
import org.damat.engine.plan.Workload;
import org.damat.engine.verdict.Baseline;
import org.damat.engine.verdict.RunState;
import org.damat.engine.verdict.TestBaseline;
import org.damat.execution.process.DaemonThreads;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;

/** Starts the planner's jobs as soon as they fit, and journals their results. One thread does all of that. */
final class Scheduler {
    private static final long BLOCKED_POLL_MILLIS = 8;
    private static final long IDLE_POLL_MILLIS = 40;
    private static final long SIGNAL_DELAY_MILLIS = 500;

    private sealed interface TaskResult {
        Task task();

        record Built(Task task, Entry.Built build) implements TaskResult {}

        record Analyzed(Task task, Entry.Dependencies dependencies) implements TaskResult {}

        record Ran(Task task, Optional<CompletedExecution> completed) implements TaskResult {}

        record Failed(Task task, Throwable failure) implements TaskResult {}
    }

    private final OpenRun run;
    private final Baseline baseline;
    private final JobRunner runner;
    private final Pool pool;
    private final Planner planner;
    private final ProgressMeter meter;
    private final LogRetention logs;
    private final BaselinePreviews previews;
    private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThreads::thread);
    private final BlockingQueue<TaskResult> results = new LinkedBlockingQueue<>();
    private final Map<Integer, Long> buildIds = new LinkedHashMap<>();

    /** Early attempts that ended before their test's baseline, which has yet to show how the test reports its outcome. */
    private final List<TaskResult.Ran> deferredAttempts = new ArrayList<>();

    /** How the unmutated executions have reported their outcomes. */
    private final Set<TestOutcome.Channel> channels = EnumSet.noneOf(TestOutcome.Channel.class);

    /** {@code existingBuild} is a build whose program is still there. */
    Scheduler(OpenRun run, JobRunner runner, Progress progress, Optional<Entry.Built> existingBuild) {
        RunState state = run.state();
        this.run = run;
        this.baseline = state.getBaseline();
        this.runner = runner;
        this.pool = runner.getPool();
        this.planner = Planner.of(state, pool.getCapacity(), EnumSet.allOf(Heuristic.class));
        this.meter = new ProgressMeter(
                progress,
                state.getStarted().rules(),
                baseline,
                state.getVerdicts(),
                state.getBuilds(),
                state.getChosenCount());
        this.logs = new LogRetention(run.directory(), baseline, state.getHistory());
        this.previews = new BaselinePreviews(pool, baseline);
        baseline.getTests()
                .forEach(test -> test.getExecutions()
                        .forEach(execution -> channels.add(execution.outcome().channel())));
        existingBuild.ifPresent(build -> buildIds.put(build.mutant(), build.buildId()));
    }

    /** Returns when the planner has no more jobs, or soon after {@code stop} says so. No job is running then. */
    void runJobs(BooleanSupplier stop) throws IOException, InterruptedException {
        try {
            while (!stop.getAsBoolean()) {
                boolean isBlocked = startJobs();
                int runningCount = pool.getTasks().size();
                if (runningCount == 0 && !planner.isWaiting()) {
                    return;
                }
                meter.report(!buildIds.isEmpty(), runningCount);
                run.tellProgress(false);
                TaskResult result =
                        results.poll(isBlocked ? BLOCKED_POLL_MILLIS : IDLE_POLL_MILLIS, TimeUnit.MILLISECONDS);
                for (; result != null; result = results.poll()) {
                    // An execution that ends while damat is being stopped may have been ended by the same signal.
                    accept(result, stop.getAsBoolean());
                }
                dropObsoleteWork();
            }
        } finally {
            deferredAttempts.forEach(attempt -> pool.release(attempt.task()));
            pool.setCancelling(true);
            while (!pool.getTasks().isEmpty()) {
                discard(results.take());
            }
            pool.setCancelling(false);
            threads.shutdown();
        }
    }

    /** Returns whether a job waits for capacity that may become free before any job ends. */
    private boolean startJobs() {
        Capacity capacity = pool.getCapacity();
        for (List<Workload.Running> running = pool.getRunning();
                running.size() < capacity.maxJobCount();
                running = pool.getRunning()) {
            Workload workload =
                    new Workload(running, buildIds.keySet(), System.currentTimeMillis(), previews.getPreviews());
            Optional<Job> next = planner.findNextJob(workload, isMutantExclusive());
            Optional<Task> task = next.flatMap(pool::tryAdmit);
            if (task.isEmpty()) {
                return next.isPresent();
            }
            start(task.get());
            // This check is cheaper than planning, and the next job is likely to need as much capacity as the last one.
            if (capacity.measured()
                    && baseline.hasPassed()
                    && !capacity.admits(next.orElseThrow(), pool.getRunning())) {
                return true;
            }
        }
        return false;
    }

    /** Without sandboxes, the executions of one mutant share a results/run_N. That matters if any test may use it. */
    private boolean isMutantExclusive() {
        return !runner.getProvider().isSandboxed() && !channels.equals(Set.of(TestOutcome.Channel.STATUS));
    }

    private void start(Task task) {
        Callable<TaskResult> work = prepare(task);
        threads.execute(() -> {
            try {
                results.add(work.call());
            } catch (Exception | Error failure) {
                results.add(new TaskResult.Failed(task, failure));
            }
        });
    }

    /** Copies all that {@code task} needs, since only the scheduler's thread may read the run's state. */
    private Callable<TaskResult> prepare(Task task) {
        Started started = run.state().getStarted();
        return switch (task.getJob()) {
            case Job.Run job -> {
                List<TestTarget> tests = Stream.concat(job.prerequisites().stream(), Stream.of(job.test()))
                        .map(test -> TestTarget.of(baseline.getTest(test)))
                        .toList();
                long buildId = requireNonNull(buildIds.get(job.build()));
                boolean awaitsSignal =
                        !started.rules().confirm() && started.share().number() > 0;
                yield () -> {
                    Optional<CompletedExecution> completed = runner.run(
                            task, tests, buildId, run.options().oracles().get(), OutputStream.nullOutputStream());
                    // A batch system signals all processes of a job, and a test may get the signal before damat does.
                    if (awaitsSignal && completed.filter(Scheduler::hasCrashed).isPresent()) {
                        Thread.sleep(SIGNAL_DELAY_MILLIS);
                    }
                    return new TaskResult.Ran(task, completed);
                };
            }
            case Job.DependencyAnalysis _ -> {
                DependencyAnalyzer.Input input = DependencyAnalyzer.Input.of(
                        baseline.getTests(), started.rules().matrix());
                long buildId = requireNonNull(buildIds.get(Identity.UNMUTATED));
                yield () -> new TaskResult.Analyzed(task, runner.analyzeDependencies(task, input, buildId));
            }
            case Job.Build _ -> {
                if (runner.getProvider().holdsOneBuild()) {
                    buildIds.clear();
                }
                yield () -> new TaskResult.Built(task, runner.build(task, run.directory()));
            }
        };
    }

    private static boolean hasCrashed(CompletedExecution completed) {
        return completed.execution().outcome().result() == TestOutcome.Result.CRASHED;
    }

    private void accept(TaskResult result, boolean isStopping) throws IOException {
        if (isStopping || (result.task().isCancelled() && !(result instanceof TaskResult.Failed))) {
            discard(result);
            return;
        }
        if (result instanceof TaskResult.Ran attempt
                && attempt.task().getJob() instanceof Job.Run job
                && job.is(Job.Purpose.EARLY_ATTEMPT)
                && baseline.getTest(job.test()).getCost().isEmpty()) {
            deferredAttempts.add(attempt);
            return;
        }
        pool.release(result.task());
        switch (result) {
            case TaskResult.Failed(Task _, Throwable failure) ->
                throw ExceptionUtils.<RuntimeException>asRuntimeException(failure);
            case TaskResult.Built(Task _, Entry.Built build) -> {
                run.add(build);
                buildIds.put(build.mutant(), build.buildId());
            }
            case TaskResult.Analyzed(Task _, Entry.Dependencies dependencies) -> run.add(dependencies);
            case TaskResult.Ran(Task task, Optional<CompletedExecution> completed) ->
                record((Job.Run) task.getJob(), completed.orElseThrow());
        }
    }

    /** A user who stops a run that hangs in its baseline wants to see where it hung, so that log is kept. */
    private void discard(TaskResult result) throws IOException {
        pool.release(result.task());
        if (result instanceof TaskResult.Ran(Task task, Optional<CompletedExecution> completed)
                && task.getJob().is(Job.Purpose.BASELINE)
                && completed.isPresent()) {
            logs.save(completed.get());
        }
    }

    /** An execution is dropped, and so runs again, if its test has since turned out to be run or read otherwise. */
    private void record(Job.Run job, CompletedExecution completed) throws IOException {
        Execution execution = completed.execution();
        TestBaseline test = baseline.getTest(execution.test());
        boolean usedRow = execution.outcome().channel() == TestOutcome.Channel.ROW;
        if (!job.prerequisites().equals(test.getPrerequisites())
                || (job.is(Job.Purpose.EARLY_ATTEMPT)
                        && usedRow != (TestTarget.of(test).rows() == OutcomeClassifier.Rows.EXPECTED))) {
            return;
        }
        Observation observation = execution.observation();
        boolean isNew = observation != null
                && execution.passed()
                && test.getObservations().isNew(observation);
        logs.add(completed);
        run.add(isNew ? execution : execution.withObservation(null));
        meter.add(execution);
        if (execution.unmutated()) {
            channels.add(execution.outcome().channel());
        }
    }

    private void dropObsoleteWork() throws IOException {
        for (Task task : pool.getTasks()) {
            if (planner.isObsolete(task.getJob())) {
                task.cancel();
            }
        }
        List<TaskResult.Ran> attempts = List.copyOf(deferredAttempts);
        deferredAttempts.clear();
        for (TaskResult.Ran attempt : attempts) {
            // They hold capacity, and a baseline that has failed may need to run alone.
            accept(attempt, baseline.hasSuspendedTest());
        }
        for (int build : List.copyOf(buildIds.keySet())) {
            if (!planner.needsBuild(build)
                    && pool.getTasks().stream()
                            .noneMatch(task -> task.getJob() instanceof Job.Run job && job.build() == build)) {
                buildIds.remove(build);
                runner.getProvider().discard(build);
            }
        }
    }
}
