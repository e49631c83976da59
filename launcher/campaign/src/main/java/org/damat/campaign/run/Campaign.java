package org.damat.campaign.run;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.damat.campaign.open.OpenRun;
import org.damat.campaign.open.Oracle;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.pool.JobRunner;
import org.damat.campaign.pool.RunnerFactory;
import org.damat.campaign.pool.TestTarget;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.ResourceLimits;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.engine.verdict.RunState;
import org.damat.execution.process.DaemonThreads;
import org.damat.execution.sandbox.SandboxFinder;
import org.damat.probes.record.Identity;
import org.damat.workspace.inputs.ProbeFiles;

/** Takes an open run as far as it will go: in sandboxes, unless there are none or they fail the baseline. */
public final class Campaign {
    private static final long STOP_POLL_MILLIS = 50;

    private final OpenRun run;
    private final RunnerFactory runners;
    private final Progress progress;
    private final BooleanSupplier stop;
    private boolean isBrokenByInterception;

    private Campaign(OpenRun run, RunnerFactory runners, Progress progress, BooleanSupplier stop) {
        this.run = run;
        this.runners = runners;
        this.progress = progress;
        this.stop = stop;
    }

    /** Throws a {@link BaselineException} if the unmutated program cannot be evaluated. */
    public static void run(OpenRun run, RunOptions options, ProbeFiles probes, Progress progress, BooleanSupplier stop)
            throws IOException, InterruptedException {
        try (RunnerFactory runners =
                new RunnerFactory(options, run.state().getStarted().rules(), probes)) {
            runners.noteMissingTests(progress::note);
            Campaign campaign = new Campaign(run, runners, progress, stop);
            if (options.placement().isolation() == RunOptions.Isolation.NONE || !campaign.runInSandboxes()) {
                campaign.runUnsandboxed();
            }
            run.tellProgress(true);
            if (run.state().isUnusable()) {
                throw new BaselineException(run.result(), campaign.isBrokenByInterception);
            }
        }
    }

    /** Returns false if the run must continue without sandboxes. The user has then been told why. */
    private boolean runInSandboxes() throws IOException, InterruptedException {
        RunState state = run.state();
        boolean wasSandboxed =
                state.getIsolation().filter(Entry.IsolationChanged::sandboxed).isPresent();
        if (state.getIsolation().isPresent()
                && !wasSandboxed
                && (state.getBaseline().hasPassed() || state.getHistory().hasMutatedExecutions())) {
            progress.goesOnInPlace("the baseline was made that way");
            return false;
        }
        JobRunner runner;
        try {
            runner = runners.createSandboxed(state.getHistory().getLastId());
        } catch (SandboxFinder.Unavailable unavailable) {
            if (wasSandboxed && state.getHistory().getLastIdBeforeResume() > 0) {
                throw RunnerFactory.rejectLostSandbox(unavailable);
            }
            progress.goesOnInPlace(String.valueOf(unavailable.getMessage()));
            return false;
        }
        run.add(new Entry.IsolationChanged(Entry.Isolation.SANDBOX, !wasSandboxed));
        runJobs(runner);
        if (!state.isUnusable() || !runners.mayRunUnsandboxed() || !maySandboxBeTheCause(run.result())) {
            return true;
        }
        progress.failedInTheSandbox(run.result());
        return false;
    }

    /** Tests that pass without reaching a probe, or that run the wrong program, would do so without a sandbox too. */
    private boolean maySandboxBeTheCause(RunResult result) {
        if (result.events().lastBuild().filter(build -> !build.succeeded()).isPresent()) {
            // The one build for all mutants runs without a sandbox.
            return result.rules().perMutant();
        }
        return result.suite()
                .first(TestResult.Kind.BROKEN)
                .map(test -> !isBrokenByInterception && !hasWrongBinary(test))
                .orElseGet(() -> result.suite().first(TestResult.Kind.SKIPPED).isPresent());
    }

    private static boolean hasWrongBinary(TestResult test) {
        return test.unmutated().stream()
                .anyMatch(execution -> execution.outcome().result() == TestOutcome.Result.WRONG_BINARY);
    }

    private void runUnsandboxed() throws IOException, InterruptedException {
        int jobCount = runners.getUnsandboxedJobCount();
        run.add(new Entry.IsolationChanged(
                jobCount > 1 ? Entry.Isolation.DECLARED : Entry.Isolation.NONE,
                run.state().isUnusable()));
        JobRunner runner =
                runners.createUnsandboxed(jobCount, run.state().getHistory().getLastId());
        try {
            runJobs(runner);
        } finally {
            // However the run ended, a program with a mutant fixed in it must not stay in the user's tree.
            if (Files.exists(run.options().workspace().mutatedBuildMarker())) {
                progress.note("Building the program again, so that no mutant stays fixed in it.");
                run.add(runner.admitAndBuild(run.directory()));
            }
        }
    }

    private void runJobs(JobRunner runner) throws IOException, InterruptedException {
        new Scheduler(
                        run,
                        runner,
                        progress,
                        runners.findExistingBuild(run.state().getBuilds().getLast()))
                .runJobs(stop);
        isBrokenByInterception =
                run.state().isUnusable() && runners.preloadsLibrary() && passesWithoutLibrary(runner, run.result());
    }

    /** Runs the broken test of {@code result} once without the intercepting library. */
    private boolean passesWithoutLibrary(JobRunner runner, RunResult result) throws IOException, InterruptedException {
        Optional<TestResult> broken =
                result.suite().first(TestResult.Kind.BROKEN).filter(test -> !hasWrongBinary(test));
        Optional<Entry.Built> build = result.events().lastBuild().filter(Entry.Built::succeeded);
        if (broken.isEmpty() || build.isEmpty()) {
            return false;
        }
        TestResult test = broken.get();
        Job.Run job =
                Job.Run.of(Identity.UNMUTATED, test, Job.Purpose.BASELINE, ResourceLimits.ofBaseline(test.listed()), 1);
        try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(DaemonThreads::thread)) {
            var _ = timer.scheduleAtFixedRate(
                    () -> runner.getPool().setCancelling(stop.getAsBoolean()),
                    0,
                    STOP_POLL_MILLIS,
                    TimeUnit.MILLISECONDS);
            return runner.withoutPreload()
                    .admitAndRun(
                            job,
                            TestTarget.withPrerequisites(test, result),
                            build.get().buildId(),
                            Oracle.NONE,
                            OutputStream.nullOutputStream())
                    .filter(completed -> completed.execution().passed())
                    .isPresent();
        }
    }
}
