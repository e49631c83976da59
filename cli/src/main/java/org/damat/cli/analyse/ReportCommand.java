package org.damat.cli.analyse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.GateSettings;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.Terminal;
import org.damat.engine.history.History;
import org.damat.engine.result.RunResult;
import org.damat.faults.problem.Problem;
import org.damat.reports.archive.RunArchive;
import org.damat.reports.score.Gates;
import org.damat.reports.wording.Wording;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Write the reports of the last run again, from its journal.",
        modelTransformer = WorkspaceOptions.GateFlags.class)
public final class ReportCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions given = new WorkspaceOptions();

    @Mixin
    private RunEnding conclusion = new RunEnding();

    @Option(
            names = "--archive",
            paramLabel = "FILE",
            description = "Also write one zip file with the reports, tables, scripts, journal and logs.")
    private @Nullable Path archive;

    @Override
    public Integer call() throws IOException {
        Terminal terminal = Terminal.standard();
        Optional<Path> zip = Optional.ofNullable(archive).map(ReportCommand::checked);
        RunResult results = History.latest(given.workspace().runs());
        Gates gates = GateSettings.read(given.settings());
        try (WorkspaceLock lock = WorkspaceLock.acquire(given.workspace(), terminal::note)) {
            terminal.line(Wording.title(results.summary()) + ", started " + Wording.started(results.summary()));
            RunEnding.Written written = RunEnding.write(results, gates, lock);
            ExitCode code = conclusion.summarise(written.review(), lock.workspace(), false);
            if (zip.isPresent()) {
                pack(written, zip.get(), lock, terminal);
            }
            return code.status();
        }
    }

    /** Requiring this file ending also keeps the archive from replacing a report or the journal. */
    private static Path checked(Path file) {
        if (Files.isDirectory(file) || !file.toString().toLowerCase(Locale.ROOT).endsWith(".zip")) {
            throw new Problem(
                            "--archive",
                            Problem.quote(file.toString()) + " is not the name of a zip file",
                            "Name a file such as evidence.zip")
                    .refusal();
        }
        return file.toAbsolutePath().normalize();
    }

    private static void pack(RunEnding.Written written, Path zip, WorkspaceLock lock, Terminal terminal)
            throws IOException {
        Settings ofTheRun = Settings.load(
                lock.workspace(),
                Setting.byName(written.review().results().started().flags()));
        RunArchive packed = new RunArchive(written.review(), ofTheRun, written.reports());
        lock.files().write(zip, packed::write);
        packed.warnings().forEach(terminal::warning);
        terminal.line("The archive is " + Problem.shownPath(zip) + ".");
    }
}
