package org.damat.cli.prepare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.Overview;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.slurm.JobArray;
import org.damat.execution.worker.Preload;
import org.damat.faults.problem.Problem;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Probing;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "generate",
        description = "Write the probe header, the mutants table and the probe calls.",
        modelTransformer = WorkspaceOptions.TableFlags.class)
public final class GenerateCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions options = new WorkspaceOptions();

    @Override
    public Integer call() throws IOException {
        Terminal terminal = Terminal.standard();
        Settings settings = options.settings();
        Probing probing = Probing.read(settings, Tables.readFaults(settings));
        try (WorkspaceLock lock = JobArray.lockIfNoneIsAlive(settings.workspace(), terminal::note)) {
            ProbeFiles probes = new ProbeFiles(probing, settings, lock.files());
            List<Path> written = new ArrayList<>(probes.generate());
            if (probing.preloads()) {
                written.add(Preload.build(settings));
            }
            Overview.print(probing.table(), terminal);
            for (Path file : written) {
                terminal.line("Wrote " + Problem.shownPath(file)
                        + (file.endsWith(ProbeFiles.CALLS) ? ": the calls to paste into the program" : ""));
            }
            probes.shippedClass().ifPresent(problem -> terminal.warning(problem.toString()));
        }
        return ExitCode.FINISHED.status();
    }
}
