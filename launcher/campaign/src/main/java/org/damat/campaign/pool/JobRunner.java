package org.damat.campaign.pool;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.damat.campaign.open.Oracle;
import org.damat.campaign.outcome.OutcomeClassifier;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.ResourceLimits;
import org.damat.engine.result.RunDirectory;
import org.damat.execution.process.BoundedLog;
import org.damat.execution.process.Exit;
import org.damat.execution.worker.Executor;
import org.damat.execution.worker.SandboxUse;
import org.damat.execution.worker.TestRun;
import org.damat.execution.worker.TestSession;
import org.damat.execution.worker.WorkerProvider;
import org.damat.probes.record.Applications;
import org.damat.probes.record.Identity;
import org.damat.probes.record.ProbeRecord;
import org.damat.probes.source.Stamp;

/** Runs the jobs that a {@link Pool} has admitted, on the caller's thread. Run, resume, replay and fuzz all use it. */
public final class JobRunner {
    private static final int BUILD_LOG_LINE_COUNT = 12;
    private static final long MIN_FREE_DISK_BYTES = 1 << 20;

    private final Pool pool;
    private final Executor executor;
    private final boolean requiresBuildId;
    private final boolean tracksFiles;

    /**
     * @param requiresBuildId whether the program's header is one that damat writes, and so must carry the build id
     * @param tracksFiles whether tests may depend on the files of earlier tests
     */
    JobRunner(Pool pool, Executor executor, boolean requiresBuildId, boolean tracksFiles) {
        this.pool = pool;
        this.executor = executor;
        this.requiresBuildId = requiresBuildId;
        this.tracksFiles = tracksFiles;
    }

    public Pool getPool() {
        return pool;
    }

    public WorkerProvider getProvider() {
        return executor.provider();
    }

    /** Returns a runner on the same pool whose tests do not load the intercepting library. */
    public JobRunner withoutPreload() {
        return new JobRunner(pool, executor.withoutPreload(), requiresBuildId, false);
    }

    /** Writes the build's log into {@code directory}. */
    public Entry.Built build(Task task, RunDirectory directory) throws IOException {
        int mutant = task.getJob().mutant();
        long buildId = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        BoundedLog log = executor.createLog();
        Exit exit =
                executor.build(mutant, new Stamp(buildId, executor.scripts().seed()), task.createBuildCommand(), log);
        log.save(directory.buildLog(task.getId(), mutant));
        if (exit.status() != 0) {
            requireDiskSpace();
        }
        return new Entry.Built(
                task.getId(), mutant, buildId, exit.millis(), exit.status(), log.firstErrorOrEnd(BUILD_LOG_LINE_COUNT));
    }

    /**
     * Runs {@code tests} in order, up to the first that neither passes nor is skipped. Returns nothing if the task was cancelled
     * before it started.
     *
     * @param echo gets the output of the tests besides their logs
     */
    public Optional<CompletedExecution> run(
            Task task, List<TestTarget> tests, long buildId, Oracle oracle, OutputStream echo) throws IOException {
        if (task.isCancelled()) {
            return Optional.empty();
        }
        Job.Run job = (Job.Run) task.getJob();
        Identity program = getIdentity(job, buildId);
        List<SessionRunner.Step> steps = new ArrayList<>();
        boolean wroteFiles;
        try (SessionRunner session = openSession(task, program, job.build(), getSandboxUse(job))) {
            for (TestTarget test : tests) {
                ResourceLimits limits =
                        job.is(Job.Purpose.BASELINE) ? ResourceLimits.ofBaseline(test.listed()) : job.limits();
                steps.add(session.run(test, limits, oracle, echo));
                if (!steps.getLast().allowsNextTest()) {
                    break;
                }
            }
            wroteFiles = tracksFiles
                    && job.is(Job.Purpose.BASELINE)
                    && steps.getLast().outcome().cause() == TestOutcome.Cause.PASSED
                    && session.getWorker().mayHaveWrittenFiles();
        }
        SessionRunner.Step last = steps.getLast();
        if (last.outcome().cause() == TestOutcome.Cause.OVERLAY_FAULT) {
            executor.provider().avoidOverlays();
        } else if (last.outcome().cause() != TestOutcome.Cause.PASSED) {
            requireDiskSpace();
        }
        ProbeRecord record = steps.stream()
                .map(step -> step.output().record())
                .reduce(ProbeRecord::and)
                .orElseThrow();
        Execution execution = new Execution(
                task.getId(),
                job.mutant(),
                job.is(Job.Purpose.NULL_MUTANT),
                job.test(),
                tests.get(steps.size() - 1).index(),
                last.outcome(),
                task.getUsage(
                        steps.stream().map(step -> step.output().exit()).toList(), last.outcome(), pool.getLastId()),
                OutcomeClassifier.getProbes(record, last.output().classicProbesRan()),
                record.applications(),
                wroteFiles,
                record.observation(),
                oracle.violations(),
                null);
        return Optional.of(new CompletedExecution(execution, last.output()));
    }

    private static SandboxUse getSandboxUse(Job.Run job) {
        return switch (job.purpose()) {
            case REPEAT -> SandboxUse.CONFIRMATION;
            case RETRY -> SandboxUse.FRESH;
            case BASELINE, EARLY_ATTEMPT, ATTEMPT, CONTROL, NULL_MUTANT -> SandboxUse.POOLED;
        };
    }

    private Identity getIdentity(Job.Run job, long buildId) {
        return new Identity(
                executor.table().hash(),
                buildId,
                job.getSelector(executor.table().mutants().size()));
    }

    private SessionRunner openSession(Task task, Identity program, int build, SandboxUse use) {
        return new SessionRunner(task, executor.openSession(build, use), program, build, requiresBuildId);
    }

    public Entry.Dependencies analyzeDependencies(Task task, DependencyAnalyzer.Input input, long buildId)
            throws IOException {
        Identity program = new Identity(executor.table().hash(), buildId, Identity.UNMUTATED);
        return new DependencyAnalyzer(
                        input,
                        executor.provider().isSandboxed(),
                        () -> openSession(task, program, Identity.UNMUTATED, SandboxUse.FRESH))
                .analyze();
    }

    /** Waits until the pool admits {@code job}, runs it and releases it. Returns nothing if it was cancelled. */
    public Optional<CompletedExecution> admitAndRun(
            Job.Run job, List<TestTarget> tests, long buildId, Oracle oracle, OutputStream echo)
            throws IOException, InterruptedException {
        Task task = pool.admit(job);
        try {
            return run(task, tests, buildId, oracle, echo).filter(_ -> !task.isCancelled());
        } finally {
            pool.release(task);
        }
    }

    /** Waits until the pool admits a build, and builds the program that holds every mutant. */
    public Entry.Built admitAndBuild(RunDirectory directory) throws IOException, InterruptedException {
        Task task = pool.admit(new Job.Build(Identity.UNMUTATED, 1));
        try {
            return build(task, directory);
        } finally {
            pool.release(task);
        }
    }

    /** Opens the user's shell with the environment of {@code job}. {@code onOpen} gets the arguments that run the test. */
    public Applications openShell(Job.Run job, String testName, long buildId, Consumer<List<String>> onOpen)
            throws IOException, InterruptedException {
        try (TestSession session = executor.openSession(job.build(), SandboxUse.FRESH)) {
            return session.openShell(
                    new TestRun(
                            testName,
                            getIdentity(job, buildId),
                            job.build(),
                            job.limits().time()),
                    onOpen);
        }
    }

    /** On a full disk any script may fail, and that says nothing about a mutant. */
    private void requireDiskSpace() throws IOException {
        if (executor.scripts().workspace().results().toFile().getUsableSpace() < MIN_FREE_DISK_BYTES) {
            throw new IOException("No space left on device");
        }
    }
}
