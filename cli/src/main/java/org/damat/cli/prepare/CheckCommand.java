package org.damat.cli.prepare;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.Inputs;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.Overview;
import org.damat.cli.terminal.Terminal;
import org.damat.faults.model.MutantsTable;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Validate the settings and both tables, without building.",
        modelTransformer = WorkspaceOptions.TableFlags.class)
public final class CheckCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions options = new WorkspaceOptions();

    @Option(names = "--csv", description = "Print the mutants table and nothing else.")
    private boolean csv;

    @Override
    public Integer call() throws IOException {
        Terminal terminal = Terminal.standard();
        Settings settings = options.settings();
        if (csv) {
            MutantsTable.csv(Tables.readFaults(settings)).lines().forEach(terminal::line);
            return ExitCode.FINISHED.status();
        }
        Overview.print(Inputs.read(settings).tables(), terminal);
        terminal.line("No errors.");
        return ExitCode.FINISHED.status();
    }
}
