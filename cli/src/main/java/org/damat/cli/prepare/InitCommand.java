package org.damat.cli.prepare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.damat.cli.common.ExitCode;
import org.damat.cli.setup.Installation;
import org.damat.cli.setup.NewFiles;
import org.damat.cli.terminal.Terminal;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.workspace.command.Shell;
import org.damat.workspace.discover.DiscoveredScripts;
import org.damat.workspace.discover.Discovery;
import org.damat.workspace.discover.TestListUpdate;
import org.damat.workspace.discover.TestSource;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.harness.Harness;
import org.damat.workspace.harness.SupportFiles;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Make a workspace: one that runs on a tiny sample, or one for your own tests.")
public final class InitCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "DIR",
            description = "Where to make it (default: this folder).")
    private Path folder = Path.of(".");

    @Option(
            names = "--discover",
            arity = "0..1",
            fallbackValue = ".",
            paramLabel = "PATH",
            description =
                    "Take the tests of a project, a build folder, a folder of tests or a test program (default: this folder).")
    private @Nullable Path build;

    @Option(
            names = "--harness",
            paramLabel = "NAME",
            description = "The harness to ask, where a project has several: ctest, meson,"
                    + " googletest, pytest, junit, unity, ceedling or robot.")
    private @Nullable String harness;

    @Option(
            names = "--model",
            paramLabel = "NAME",
            description = "Start from a fault model of the catalogue, such as modbus-rtu.")
    private @Nullable String model;

    @Option(
            names = "--example",
            paramLabel = "NAME",
            description = "Copy an example: libcsp, thermostat, can, mqtt, modbus, cortex-m, java, fuzz or states.")
    private @Nullable String example;

    private final Terminal terminal = Terminal.standard();

    @Override
    public Integer call() throws IOException {
        if (example != null && (model != null || build != null)) {
            throw new Problem("--example", "is a whole workspace", "Leave out --model and --discover").refusal();
        }
        if (harness != null && build == null) {
            throw new Problem("--harness", "belongs to --discover", "Add --discover").refusal();
        }
        if (example != null) {
            NewFiles.example(example).copyTo(folder);
            String next = Workspace.at(folder).has(Workspace.CONFIGURE)
                    ? " Try it with: damat run " + Shell.word(folder.toString())
                    : "";
            terminal.line("Copied the example to " + folder + "; its README.md explains it." + next);
        } else if (build == null) {
            sample(NewFiles.sample(model));
        } else {
            NewFiles others = NewFiles.sample(model).withoutTheSample();
            Optional<Harness> chosen = Optional.ofNullable(harness)
                    .map(word -> Harness.named(word)
                            .orElseThrow(() -> new Problem(
                                            "--harness",
                                            Problem.quote(word) + " is not known",
                                            "Write one of " + Harness.words())
                                    .refusal()));
            discovered(Discovery.in(build, chosen, terminal::note), others);
        }
        return ExitCode.FINISHED.status();
    }

    private void sample(NewFiles files) throws IOException {
        files.copyTo(folder);
        terminal.line("Made a workspace in " + folder + ". Try it with: damat run " + Shell.word(folder.toString()));
        terminal.line("For your own program, edit these in it:");
        terminal.line("  fault_model.csv     how its messages can go wrong");
        terminal.line("  tests.csv           its tests");
        terminal.line("  " + Workspace.CONFIGURE + "  the buffer's type, and where the header goes");
        terminal.line("  " + Workspace.COMPILE + "    how to build it");
        terminal.line("  " + Workspace.RUN_TESTS + "  how to run one test");
    }

    /** A list that an earlier discovery made keeps the user's edits. Any other is kept as a backup. */
    private void discovered(Discovery found, NewFiles others) throws IOException {
        Workspace workspace = Workspace.at(Files.createDirectories(folder));
        DiscoveredScripts scripts = new DiscoveredScripts(found.source(), workspace, Installation.script());
        try (WorkspaceLock lock = WorkspaceLock.acquire(workspace, terminal::note)) {
            Optional<Settings> earlier = workspace.has(Workspace.CONFIGURE)
                    ? Optional.of(Settings.load(workspace, Map.of()))
                    : Optional.empty();
            if (earlier.flatMap(TestSource::of)
                    .filter(source -> source.harness() == found.source().harness())
                    .isPresent()) {
                DiscoverCommand.update(earlier.orElseThrow(), found.source(), found.listing(), terminal);
            } else {
                lock.files()
                        .write(
                                workspace.root().resolve(Setting.TESTS_LIST.standard()),
                                TestListUpdate.ofNewList(found.listing()).text());
            }
            scripts.write(lock.files());
            SupportFiles.of(workspace).install(found.source().harness());
        }
        if (model != null && workspace.has(Setting.FAULT_MODEL.standard())) {
            terminal.note("Left " + Setting.FAULT_MODEL.standard() + " as it is. To get " + model
                    + " instead, move it away first.");
        }
        others.addMissing(folder);
        tellWhatIsNext(found, scripts.knowsTheBuild());
    }

    private void tellWhatIsNext(Discovery found, boolean knowsTheBuild) {
        for (Harness other : found.others()) {
            terminal.note("There seem to be " + other.title() + " tests too. To take those instead, add --harness "
                    + other.word() + ".");
        }
        terminal.line("Found " + Text.count(found.listing().tests().size(), "test") + " with "
                + found.source().harness().title() + ", and wrote the workspace " + folder + ". Next, in that folder:");
        terminal.line(
                "  1. Describe your messages in fault_model.csv. damat suggest and damat import can write the rows.");
        terminal.line("  2. Run damat generate, and paste the calls in " + ProbeFiles.CALLS + " into the program.");
        terminal.line("     Or mark their places for damat probes insert, or set intercept and edit no source.");
        terminal.line(
                knowsTheBuild
                        ? "  3. Run damat run."
                        : "  3. Put your build commands into " + Workspace.COMPILE + ", then run damat run.");
    }
}
