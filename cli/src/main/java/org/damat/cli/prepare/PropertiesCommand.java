package org.damat.cli.prepare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.damat.cli.common.ExitCode;
import org.damat.cli.terminal.Terminal;
import org.damat.properties.PropertyFile;
import org.damat.properties.StateMachineReader;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "properties",
        description = "Write the temporal properties of state machines to property.txt, in this folder.")
public final class PropertiesCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FSM.json", description = "The communicating state machines.")
    private Path file = Path.of("");

    @Override
    public Integer call() throws IOException {
        Terminal terminal = Terminal.standard();
        PropertyFile properties =
                PropertyFile.of(StateMachineReader.read(file.toAbsolutePath(), "FSM.json"), file.toString());
        try (WorkspaceLock lock = WorkspaceLock.acquire(Workspace.at(Path.of(".")), terminal::note)) {
            lock.files().write(lock.workspace().root().resolve(PropertyFile.NAME), properties.text());
        }
        terminal.line("Wrote %s: %d liveness, %d safety and %d concurrency properties."
                .formatted(
                        PropertyFile.NAME,
                        properties.liveness().size(),
                        properties.safety().size(),
                        properties.concurrency().size()));
        return ExitCode.FINISHED.status();
    }
}
