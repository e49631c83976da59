package org.damat.campaign.run;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.damat.campaign.open.Oracle;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.pool.JobRunner;
import org.damat.campaign.pool.RunnerFactory;
import org.damat.campaign.pool.TestTarget;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.ResourceLimits;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.engine.verdict.RunState;
import org.damat.faults.model.Mutant;
import org.damat.probes.record.Applications;
import org.damat.workspace.inputs.ProbeFiles;

/** One execution of the last run again, with its seed, on the program as it is now. It adds nothing to the results. */
public final class Replay implements AutoCloseable {
    private final RunResult last;
    private final Mutant mutant;
    private final TestResult test;
    private final RunDirectory logs;
    private final long hangMillis;
    private final RunnerFactory runners;

    public Replay(RunResult last, RunOptions options, ProbeFiles probes, Mutant mutant, TestResult test)
            throws IOException {
        this.last = last;
        this.mutant = mutant;
        this.test = test;
        this.logs = new RunDirectory(0, options.workspace().state().resolve("replay"));
        this.hangMillis = options.rules().hangMillis();
        this.runners = new RunnerFactory(options, last.rules(), probes);
    }

    /** The test that shows the mutant best: its killer, one that it survived, or any that reaches its model. */
    public static Optional<TestResult> likeliestTest(RunResult last, Mutant mutant) {
        Optional<MutantTestResult> testResult = Optional.ofNullable(last.byKey().get(mutant.key()))
                .flatMap(verdict ->
                        verdict.kill().or(() -> verdict.testResults().stream().findFirst()));
        return testResult
                .map(found -> last.test(found.test()))
                .or(() -> last.suite().testsReaching(modelIn(last, mutant)).stream()
                        .findFirst());
    }

    /** One that no test reaches, if the model is newer than the run. */
    private static int modelIn(RunResult last, Mutant mutant) {
        return last.table().findModel(mutant.model()).orElse(-1);
    }

    /** Runs it where the run did. */
    public Execution run(OutputStream echo, Oracle oracle) throws IOException, InterruptedException {
        JobRunner runner = runners.createLike(last);
        return runner.admitAndRun(createJob(), TestTarget.withPrerequisites(test, last), build(runner), oracle, echo)
                .orElseThrow()
                .execution();
    }

    /** Opens the user's shell in place, with the execution's environment. {@code before} hears how to run the test. */
    public Applications debug(Consumer<List<String>> before) throws IOException, InterruptedException {
        JobRunner runner = runners.createUnsandboxed(1, 0);
        return runner.openShell(createJob(), test.name(), build(runner), before);
    }

    /** The program holds every mutant, whatever the run did, so that none is left fixed in it. */
    private Job.Run createJob() {
        ResourceLimits limits = test.cost()
                .map(cost -> ResourceLimits.of(test.listed(), cost)
                        .extendedTo(hangMillis)
                        .allowingDelays(
                                mutant.delayPerCall(), test.observations().calls(modelIn(last, mutant))))
                .orElse(ResourceLimits.ofBaseline(test.listed()));
        return Job.Run.of(mutant.id(), test, Job.Purpose.REPEAT, limits, 1);
    }

    /** A run that has yet to be resumed keeps its build: a new one would lose it. */
    private long build(JobRunner runner) throws IOException, InterruptedException {
        Optional<Entry.Built> existing = runners.findExistingBuild(last.events().lastBuild());
        if (!last.isFinished() && !last.rules().perMutant() && existing.isPresent()) {
            return existing.get().buildId();
        }
        Entry.Built built = runner.admitAndBuild(logs);
        if (!built.succeeded()) {
            RunState failed = new RunState(last.started(), last.table());
            failed.add(built);
            throw new BaselineException(failed.toResult(logs), false);
        }
        return built.buildId();
    }

    @Override
    public void close() throws IOException {
        runners.close();
    }
}
