package org.damat.cli.analyse;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.damat.campaign.open.OpenRun;
import org.damat.cli.common.Inputs;
import org.damat.cli.common.Interruption;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.slurm.SlurmTask;
import org.damat.engine.journal.Journal;
import org.damat.engine.result.RunDirectory;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "slurm-task", hidden = true, description = "What each task of the job array runs.")
public final class SlurmTaskCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions given = new WorkspaceOptions();

    @Option(names = "--run", required = true)
    private int number;

    @Option(names = "--task", required = true)
    private int task;

    @Override
    public Integer call() throws IOException, InterruptedException {
        RunDirectory parent = RunDirectory.numbered(given.workspace().runs(), number);
        Workspace workspace = SlurmTask.workspace(given.workspace(), parent, task);
        Inputs inputs = Inputs.read(Settings.load(
                workspace,
                Setting.byName(Journal.start(parent.journal()).orElseThrow().flags())));
        try (WorkspaceLock lock = WorkspaceLock.acquire(workspace, Terminal.standard()::note)) {
            BooleanSupplier stop = Interruption.watch(Optional.empty());
            ProbeFiles probes =
                    new ProbeFiles(inputs.tables().probing(), inputs.options().settings(), lock.files());
            try (OpenRun run = SlurmTask.open(parent, task, inputs.options(), inputs.tables(), probes)) {
                return Sharding.finish(run, inputs.options(), probes, stop).status();
            }
        }
    }
}
