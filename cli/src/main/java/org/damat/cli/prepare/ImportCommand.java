package org.damat.cli.prepare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.damat.cli.common.ExitCode;
import org.damat.cli.setup.ImportedFiles;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.slurm.JobArray;
import org.damat.faults.layout.Layouts;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.importers.tables.Disagreements;
import org.damat.importers.tables.ImportedTables;
import org.damat.importers.tables.Sources;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Write layouts and a fault model from a CAN database, XTCE, MAVLink XML or a C header.")
public final class ImportCommand implements Callable<Integer> {
    private static final int MOST_LINES = 50;

    @Parameters(index = "0", paramLabel = "FILE", description = "A .dbc, .xml, .xtce or .h file.")
    private Path source = Path.of("");

    @Parameters(index = "1", arity = "0..1", paramLabel = "DIR", description = "The workspace (default: this folder).")
    private Path folder = Path.of(".");

    @Option(
            names = "--messages",
            paramLabel = "CHOICE",
            description = "Only these messages, by name or glob: 'GPS*,!GPS2_RTK'.")
    private List<String> messages = new ArrayList<>();

    @Option(
            names = "--struct",
            paramLabel = "NAME",
            split = ",",
            description = "A struct of the C header, by its tag or typedef.")
    private List<String> structs = new ArrayList<>();

    @Option(
            names = "--cc",
            paramLabel = "COMMAND",
            description =
                    "The compiler that lays out the structs, with its flags (default: CC, CPPFLAGS and CFLAGS, or cc).")
    private String compiler = "${CC:-cc} $CPPFLAGS $CFLAGS";

    @Option(
            names = "--check",
            description = "Write nothing, and exit with 1 if the layouts no longer agree with the file.")
    private boolean check;

    private final Terminal terminal = Terminal.standard();

    @Override
    public Integer call() throws IOException {
        String choice = String.join(",", messages);
        ImportedTables tables = ImportedTables.of(Sources.read(source, structs, compiler), choice, source.toString());
        if (check) {
            return check(tables, choice).status();
        }
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new Problem(folder.toString(), "is a file", "Name a folder").refusal();
        }
        tables.omissions().forEach(omission -> terminal.note(omission.toString()));
        terminal.line("Imported " + Text.count(tables.messages().size(), "message") + " from " + source
                + ". The suggested rows make "
                + Text.count(tables.faults().mutants().size(), "mutant") + ".");
        Workspace workspace = Workspace.at(Files.createDirectories(folder));
        try (WorkspaceLock lock = JobArray.lockIfNoneIsAlive(workspace, terminal::note)) {
            new ImportedFiles(workspace, lock.files(), terminal::line).write(tables);
        }
        terminal.line("Put this probe where the program sends or receives a message:");
        terminal.line("  " + call(tables));
        return ExitCode.FINISHED.status();
    }

    private static String call(ImportedTables tables) {
        if (tables.probe().isEmpty()) {
            return "mutate_FM_" + tables.messages().getFirst().name() + "_n(message, length);";
        }
        boolean withIdentifier = tables.layouts().messages().getFirst().takesAnIdentifier();
        return "mutate_FM_" + tables.probe().orElseThrow()
                + (withIdentifier ? "_id(identifier, data, length);" : "_n(message, length);");
    }

    private ExitCode check(ImportedTables tables, String choice) throws IOException {
        Workspace workspace = Workspace.at(folder);
        Optional<Layouts> named = workspace.has(Workspace.CONFIGURE)
                ? Tables.readLayouts(Settings.load(workspace, Map.of()))
                : Optional.empty();
        Layouts layouts = named.orElseGet(
                () -> LayoutsReader.read(LayoutsReader.open(folder.resolve(ImportedTables.LAYOUTS_FILE), "layouts")));
        List<String> differences = Disagreements.between(layouts, tables, choice);
        differences.stream().limit(MOST_LINES).forEach(terminal::line);
        if (differences.isEmpty()) {
            terminal.line(layouts.file().name() + " agrees with " + source + ".");
            return ExitCode.FINISHED;
        }
        terminal.line(layouts.file().name() + " has " + Text.count(differences.size(), "difference") + " from " + source
                + ". Import it again, with the same flags but without --check.");
        return ExitCode.FELL_SHORT;
    }
}
