package org.damat.cli.analyse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.damat.campaign.open.OpenRun;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.run.Replay;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.Inputs;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.ReplayView;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.slurm.JobArray;
import org.damat.engine.history.History;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.problem.Problem;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "replay",
        description = "Repeat one execution of the last run, or a finding of the fuzzer.",
        modelTransformer = WorkspaceOptions.ReplayFlags.class)
public final class ReplayCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions given = new WorkspaceOptions();

    /** What to repeat. */
    static final class Subject {
        @Option(
                names = "--mutant",
                paramLabel = "N",
                required = true,
                description = "The mutant's id, in the table as it is now.")
        private int id;

        @Option(
                names = "--artifact",
                paramLabel = "PATH",
                required = true,
                description = "A finding of damat fuzz, in results/artifacts. Exit 1 if it is still there.")
        private @Nullable Path artifact;
    }

    @ArgGroup(multiplicity = "1")
    private Subject subject = new Subject();

    @Option(
            names = "--test",
            paramLabel = "NAME",
            description = "The test (default: its killer, or one that it survived).")
    private @Nullable String testName;

    @Option(names = "--debug", description = "Open a shell with the execution's environment instead, ready for gdb.")
    private boolean debug;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path artifact = subject.artifact;
        if (artifact != null) {
            return ArtifactReplay.run(artifact, given.workspaceOr(ArtifactReplay.workspaceOf(artifact)), given.flags())
                    .status();
        }
        Terminal terminal = Terminal.standard();
        RunResult last = History.latest(given.workspace().runs());
        Settings settings = given.settings(given.workspace(), true);
        RunOptions options = RunOptions.of(settings);
        Tables tables = Tables.read(settings);
        Mutant mutant = mutant(tables.faults());
        TestResult test = test(last, tables, mutant);
        if (last.table()
                .withKey(mutant.key())
                .filter(earlier -> earlier.id() == mutant.id())
                .isEmpty()) {
            terminal.note("The table has changed: this is not mutant " + mutant.id() + " of run "
                    + last.directory().number() + ".");
        }
        try (WorkspaceLock lock = JobArray.lockIfNoneIsAlive(options.workspace(), terminal::note);
                Replay replay = new Replay(
                        last, options, new ProbeFiles(tables.probing(), settings, lock.files()), mutant, test)) {
            ReplayView view =
                    new ReplayView(terminal, mutant, test.name(), last.rules().seed());
            if (debug) {
                view.changes(replay.debug(view::shellOpens));
                return ExitCode.FINISHED.status();
            }
            Execution execution =
                    replay.run(view.output(), Inputs.oracles(settings).get());
            view.ended(execution);
            TestOutcome.Result result = execution.outcome().result();
            return (execution.passed() || execution.skipped() || result.isFailure()
                            ? ExitCode.FINISHED
                            : ExitCode.INCOMPLETE)
                    .status();
        }
    }

    private Mutant mutant(FaultTable table) {
        int id = subject.id;
        if (id < 0 || id >= table.mutants().size()) {
            throw new Problem(
                            "--mutant",
                            "there is no mutant " + id,
                            "Give an id from 0 to " + (table.mutants().size() - 1))
                    .refusal();
        }
        return table.mutants().get(id);
    }

    private TestResult test(RunResult last, Tables tables, Mutant mutant) {
        String name = testName;
        if (name == null) {
            return Replay.likeliestTest(last, mutant)
                    .orElseThrow(() -> new Problem(
                                    "mutant " + mutant.id(), "no test reached its model", "Name one with --test")
                            .refusal());
        }
        return last.suite().tests().stream()
                .filter(test -> test.name().equals(name))
                .findFirst()
                .orElseGet(() -> TestResult.untried(OpenRun.listed(tables.named(name, "--test"))));
    }
}
