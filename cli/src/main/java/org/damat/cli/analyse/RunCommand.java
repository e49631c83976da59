package org.damat.cli.analyse;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.damat.campaign.open.OpenRun;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.run.Campaign;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.Inputs;
import org.damat.cli.common.Interruption;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.setup.Installation;
import org.damat.cli.terminal.Overview;
import org.damat.cli.terminal.ProgressDisplay;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.slurm.JobArray;
import org.damat.cluster.slurm.SlurmRun;
import org.damat.engine.journal.Share;
import org.damat.engine.result.RunResult;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.inputs.ProbeFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Generate, build, run the tests against every mutant, and report.",
        modelTransformer = WorkspaceOptions.RunFlags.class)
public final class RunCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions given = new WorkspaceOptions();

    @Option(names = "--resume", description = "Go on with the last run where it stopped.")
    private boolean resume;

    @Mixin
    private Sharding sharding = new Sharding();

    @Mixin
    private RunEnding conclusion = new RunEnding();

    private final Terminal terminal = Terminal.standard();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Workspace workspace = sharding.in(given.workspace());
        Inputs inputs = Inputs.read(given.settings(workspace, resume));
        try (WorkspaceLock lock = resume
                ? WorkspaceLock.acquire(workspace, terminal::note)
                : JobArray.lockIfNoneIsAlive(workspace, terminal::note)) {
            BooleanSupplier stop = Interruption.watch(inputs.options().timeLimit());
            ProbeFiles probes =
                    new ProbeFiles(inputs.tables().probing(), inputs.options().settings(), lock.files());
            Overview.print(inputs.tables(), terminal);
            if (sharding.isAsked()) {
                return sharding.run(inputs, probes, resume, stop).status();
            }

            // There is more than one round only with --repeat.
            ExitCode worst = ExitCode.FINISHED;
            Optional<RunOptions> round = Optional.of(inputs.options());
            for (boolean resuming = resume; round.isPresent(); resuming = false) {
                RunResult results = run(round.get(), inputs, probes, resuming, stop);
                round = round.get().after(results.started()).filter(next -> results.isFinished());
                worst = worst.orWorse(conclusion.report(results, inputs.gates(), lock, round.isPresent()));
            }
            return worst.status();
        }
    }

    private RunResult run(RunOptions options, Inputs inputs, ProbeFiles probes, boolean resuming, BooleanSupplier stop)
            throws IOException, InterruptedException {
        Share here = inputs.cluster().onSlurm() ? Share.NO_MUTANT : Share.WHOLE;
        if (inputs.cluster().onSlurm()) {
            JobArray.requireSlurm();
        }
        try (OpenRun run = resuming
                        ? OpenRun.resume(options, inputs.tables(), probes)
                        : OpenRun.start(options, inputs.tables(), probes, here);
                ProgressDisplay progress = new ProgressDisplay(terminal)) {
            Overview.announce(run, resuming, terminal);
            if (run.state().getStarted().share().isWhole()) {
                Campaign.run(run, options, probes, progress, stop);
            } else {
                SlurmRun.Setup setup =
                        new SlurmRun.Setup(options, inputs.cluster(), Installation.script(), progress, stop);
                SlurmRun.run(run, probes, setup, Interruption::dieWithTheTerminal);
            }
            return run.conclude();
        }
    }
}
