package org.damat.campaign.run;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.damat.campaign.open.OpenRun;
import org.damat.campaign.open.Oracle;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.pool.CompletedExecution;
import org.damat.campaign.pool.JobRunner;
import org.damat.campaign.pool.Pool;
import org.damat.campaign.pool.RunnerFactory;
import org.damat.campaign.pool.TestTarget;
import org.damat.engine.journal.Share;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.ResourceLimits;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.probes.record.Identity;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Tables;

/** The program that a baseline has built and measured, for executions that belong to no run. Any thread may ask for one. */
public final class BuiltProgram implements AutoCloseable {
    private static final int EXTRA_THREAD_COUNT = 16;

    private final RunResult baseline;
    private final RunnerFactory runners;
    private final JobRunner runner;
    private final long buildId;

    private BuiltProgram(RunResult baseline, RunOptions options, ProbeFiles probes) throws IOException {
        this.baseline = baseline;
        this.runners = new RunnerFactory(options, baseline.rules(), probes);
        this.runner = runners.createLike(baseline);
        this.buildId = baseline.events().lastBuild().orElseThrow().buildId();
    }

    /** Builds every mutant in, and makes the baseline; nothing if that is stopped. */
    public static Optional<BuiltProgram> open(
            RunOptions given, Tables tables, ProbeFiles probes, Progress progress, BooleanSupplier stop)
            throws IOException, InterruptedException {
        RunOptions options = given.withoutMutants();
        try (OpenRun run = OpenRun.start(options, tables, probes, Share.NO_MUTANT)) {
            Campaign.run(run, options, probes, progress, stop);
            return run.result().isFinished()
                    ? Optional.of(new BuiltProgram(run.result(), options, probes))
                    : Optional.empty();
        }
    }

    public RunResult baseline() {
        return baseline;
    }

    /** How many threads keep the pool full. Some are spare, for executions that hang. */
    public int usefulThreads() {
        int concurrency = baseline.suite().tests().stream()
                .flatMap(test -> test.cost().stream())
                .mapToInt(pool().getCapacity()::estimateConcurrency)
                .max()
                .orElse(1);
        return Math.min(pool().getCapacity().maxJobCount(), concurrency + EXTRA_THREAD_COUNT);
    }

    public Pool pool() {
        return runner.getPool();
    }

    /**
     * Runs the test with no mutant of the table. A {@code repeat} gets a fresh sandbox and a processor to itself. There is no
     * result if it was cancelled.
     */
    public Optional<CompletedExecution> run(TestResult test, ResourceLimits limits, boolean repeat, Oracle oracle)
            throws IOException, InterruptedException {
        int concurrencyLimit = Math.min(
                test.reliability().concurrencyLimit(),
                repeat ? pool().getCapacity().cores() : Integer.MAX_VALUE);
        Job.Run job = Job.Run.of(
                Identity.UNMUTATED, test, repeat ? Job.Purpose.REPEAT : Job.Purpose.ATTEMPT, limits, concurrencyLimit);
        return runner.admitAndRun(
                job, TestTarget.withPrerequisites(test, baseline), buildId, oracle, OutputStream.nullOutputStream());
    }

    @Override
    public void close() throws IOException {
        runners.close();
    }
}
