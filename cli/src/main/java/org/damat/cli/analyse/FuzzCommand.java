package org.damat.cli.analyse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.run.BuiltProgram;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.Interruption;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.FuzzView;
import org.damat.cli.terminal.Overview;
import org.damat.cli.terminal.ProgressDisplay;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.slurm.JobArray;
import org.damat.faults.model.FaultTable;
import org.damat.faults.wording.Text;
import org.damat.fuzz.Artifact;
import org.damat.fuzz.Attempts;
import org.damat.fuzz.FuzzOptions;
import org.damat.fuzz.Fuzzer;
import org.damat.fuzz.plan.Corpus;
import org.damat.fuzz.plan.Plans;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "fuzz",
        description = "Run the tests with stacked random faults, and find crashes and hangs.",
        modelTransformer = WorkspaceOptions.FuzzFlags.class)
public final class FuzzCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions given = new WorkspaceOptions();

    @Option(
            names = "--record-corpus",
            paramLabel = "DIR",
            description = "Only write the baseline's messages there, for --corpus.")
    private @Nullable Path recorded;

    private final Terminal terminal = Terminal.standard();

    static Workspace forFuzzing(Workspace workspace) {
        return workspace.withRuns(workspace.area(Workspace.Area.FUZZ));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = given.settings(forFuzzing(given.workspace()), false);
        Tables tables = Tables.read(settings).chosenBy(settings);
        RunOptions run = RunOptions.of(settings);
        FuzzOptions options = FuzzOptions.of(run, tables.faults());
        try (WorkspaceLock lock = JobArray.lockIfNoneIsAlive(settings.workspace(), terminal::note);
                ProgressDisplay progress = new ProgressDisplay(terminal)) {
            BooleanSupplier interrupted = Interruption.watch(Optional.empty());
            ProbeFiles probes = new ProbeFiles(
                    FuzzOptions.probing(
                            tables.probing(), options.bounds().corpus().longest()),
                    settings,
                    lock.files());
            Overview.print(tables, terminal);
            terminal.line("Fuzzing, seed " + run.rules().seed());
            Optional<BuiltProgram> opened = BuiltProgram.open(run, tables, probes, progress, interrupted);
            if (opened.isEmpty()) {
                return ExitCode.INCOMPLETE.status();
            }
            try (BuiltProgram program = opened.get()) {
                if (recorded != null) {
                    terminal.line("Wrote " + Text.count(Corpus.record(program.baseline(), recorded), "message") + " to "
                            + recorded + ".");
                    return ExitCode.FINISHED.status();
                }
                Fuzzer fuzzer = new Fuzzer(
                        program,
                        new Attempts(program, options.monitors(), settings),
                        new Plans(program.baseline(), options.bounds()),
                        progress,
                        interrupted);
                boolean found = report(fuzzer.run(options.runs(), run.timeLimit()), tables.faults(), run, lock);
                return (found
                                ? ExitCode.FELL_SHORT
                                : interrupted.getAsBoolean() ? ExitCode.INCOMPLETE : ExitCode.FINISHED)
                        .status();
            }
        }
    }

    private boolean report(Fuzzer.Outcome outcome, FaultTable table, RunOptions run, WorkspaceLock lock)
            throws IOException {
        FuzzView view = new FuzzView(terminal);
        for (Fuzzer.Found found : outcome.findings()) {
            Artifact artifact = Artifact.of(found, table, run);
            view.finding(found, artifact, artifact.save(found.attempt(), lock));
        }
        view.summary(outcome);
        return !outcome.findings().isEmpty();
    }
}
