package org.damat.cli.prepare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Callable;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.slurm.JobArray;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.probes.record.Identity;
import org.damat.workspace.discover.TestListUpdate;
import org.damat.workspace.discover.TestSource;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.harness.Listing;
import org.damat.workspace.harness.SupportFiles;
import org.damat.workspace.harness.Tools;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Probing;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "discover",
        description = "Bring the list of tests up to date with the harness, and keep your edits.",
        modelTransformer = WorkspaceOptions.TableFlags.class)
public final class DiscoverCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions options = new WorkspaceOptions();

    @Option(names = "--show", paramLabel = "TEST", description = "Only print the shell commands that run this test.")
    private @Nullable String shown;

    private final Terminal terminal = Terminal.standard();

    @Override
    public Integer call() throws IOException {
        Settings settings = options.settings();
        TestSource source = TestSource.of(settings)
                .orElseThrow(() -> new Problem(
                                Workspace.CONFIGURE, "names no test_harness", "Run damat init --discover DIR first")
                        .refusal());
        Tools tools = Tools.inPlace(settings.environment(), SupportFiles.of(settings.workspace()));
        tools.support().install(source.harness());
        if (shown != null) {
            System.out.writeBytes(source.find(source.list(tools), shown)
                    .commands()
                    .apply(Tools.LIMIT)
                    .getBytes(UTF_8));
            System.out.flush();
            return ExitCode.FINISHED.status();
        }
        try (WorkspaceLock lock = JobArray.lockIfNoneIsAlive(settings.workspace(), terminal::note)) {
            build(settings, lock, tools);
            update(settings, source, source.list(tools), terminal);
        }
        return ExitCode.FINISHED.status();
    }

    /** A harness learns of most new tests only from a build. */
    private void build(Settings settings, WorkspaceLock lock, Tools tools) throws IOException {
        if (settings.workspace().has(Workspace.COMPILE)) {
            terminal.note("Building the tests.");
            new ProbeFiles(Probing.read(settings, Tables.readFaults(settings)), settings, lock.files()).generate();
            String all = Integer.toString(Identity.UNMUTATED);
            List<String> words = List.of(
                    "env", "MUTATIONOPT=" + all, "bash", Workspace.COMPILE, all, settings.text(Setting.SINGLETON));
            tools.output(Workspace.COMPILE, settings.workspace().root(), words);
        }
    }

    static void update(Settings settings, TestSource source, Listing listing, Terminal terminal) throws IOException {
        String title = source.harness().title();
        if (listing.tests().isEmpty()) {
            throw new Problem(
                            Problem.shownPath(source.path()),
                            title + " lists no test there",
                            "Switch the project's tests on")
                    .refusal();
        }
        Path file = settings.path(Setting.TESTS_LIST);
        TestListUpdate update = Files.exists(file)
                ? TestListUpdate.of(Tables.testList(settings), listing)
                : TestListUpdate.ofNewList(listing);
        if (update.added().isEmpty() && update.gone().isEmpty()) {
            terminal.line(Problem.shownPath(file) + " is up to date: " + title + " has "
                    + Text.count(listing.tests().size(), "test") + ".");
            return;
        }
        Path draft = Files.writeString(file.resolveSibling("." + file.getFileName() + ".new"), update.text());
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        if (!update.added().isEmpty()) {
            terminal.line("Added " + Text.count(update.added().size(), "test") + " to " + Problem.shownPath(file) + ": "
                    + Text.some(update.addedNames(), 5) + ". To leave one out, put a # before its row.");
        }
        if (!update.gone().isEmpty()) {
            terminal.line(
                    title + " no longer has " + Text.some(update.gone(), 5) + ". Each such row is now a comment.");
        }
    }
}
