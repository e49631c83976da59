package org.damat.cli.prepare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.damat.cli.common.ExitCode;
import org.damat.cli.terminal.Terminal;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.probes.markers.JavaMethods;
import org.damat.probes.markers.Markers;
import org.damat.probes.markers.Removal;
import org.damat.probes.markers.SourceText;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.ProbeClassFiles;
import org.damat.workspace.inputs.SourceFiles;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "probes",
        description = "Put probe calls into the source, or take them out.",
        subcommands = {ProbesCommand.Insert.class, ProbesCommand.Remove.class})
public final class ProbesCommand {
    /** The files to edit, and the workspace that they belong to. */
    static final class Sources {
        @Parameters(
                paramLabel = "PATH",
                description =
                        "Source files or folders. The workspace, which is the default, includes its header_dir and project_root.")
        private List<Path> paths = new ArrayList<>();

        @Option(
                names = "--workspace",
                paramLabel = "DIR",
                description = "The workspace (default: the first PATH if it is one, or this folder).")
        private @Nullable Path named;

        Workspace workspace() throws IOException {
            return Workspace.at(
                    named != null
                            ? named
                            : paths.stream()
                                    .limit(1)
                                    .filter(path -> Files.exists(path.resolve(Workspace.CONFIGURE)))
                                    .findFirst()
                                    .orElse(Path.of(".")));
        }

        Settings settings() throws IOException {
            if (!workspace().has(Workspace.CONFIGURE)) {
                throw new Problem(
                                workspace().root().toString(),
                                "there is no " + Workspace.CONFIGURE + " here",
                                "Name the workspace with --workspace DIR")
                        .refusal();
            }
            return Settings.load(workspace(), Map.of());
        }

        List<Path> edit(UnaryOperator<SourceText> edit, Runnable lastCheck) throws IOException {
            return SourceFiles.edit(workspace(), searched(), edit, lastCheck);
        }

        /** A path that is only the workspace means its whole project, as it does for every other command. */
        List<Path> searched() throws IOException {
            boolean isTheWorkspace = named == null
                    && paths.size() == 1
                    && Files.exists(paths.getFirst().resolve(Workspace.CONFIGURE));
            return paths.isEmpty() || isTheWorkspace ? projectFolders() : paths;
        }

        /** The named paths, and the project's folders if there is a workspace that tells them. */
        List<Path> pathsAndProject() throws IOException {
            List<Path> all = new ArrayList<>(paths);
            if (workspace().has(Workspace.CONFIGURE)) {
                all.addAll(projectFolders());
            }
            return all;
        }

        private List<Path> projectFolders() throws IOException {
            Settings settings = settings();
            List<Path> folders = new ArrayList<>(List.of(workspace().root()));
            settings.folder(Setting.HEADER_DIR).ifPresent(folders::add);
            settings.folder(Setting.PROJECT_ROOT).ifPresent(folders::add);
            return folders;
        }
    }

    /** A Java method to probe. */
    static final class Method {
        @Option(
                names = "--method",
                paramLabel = "CLASS.NAME",
                required = true,
                description =
                        "Probe what this Java method returns, and leave markers alone. A constructor is CLASS.new.")
        private String name = "";

        @Option(
                names = "--model",
                paramLabel = "NAME",
                required = true,
                description = "The fault model of the method's message.")
        private String model = "";

        @Option(names = "--parameter", paramLabel = "NAME", description = "Probe this parameter, not the result.")
        private @Nullable String parameter;
    }

    @Command(name = "insert", description = "Add a probe call below each // mutation_probe(Model, buffer) comment.")
    static final class Insert implements Callable<Integer> {
        @Mixin
        private Sources sources = new Sources();

        @Option(
                names = "--template",
                paramLabel = "CODE",
                description = "What to write for a marker, with $fault_model, $buffer, $length and $identifier.")
        private @Nullable String template;

        @ArgGroup(exclusive = false)
        private @Nullable Method method;

        @Override
        public Integer call() throws IOException {
            FaultTable table = Tables.readFaults(sources.settings());
            if (method == null) {
                return told(
                        sources.edit(
                                new Markers(
                                        table,
                                        Optional.ofNullable(template),
                                        doubt -> Terminal.standard().warning(doubt.toString()))::insert,
                                () -> {}),
                        "no // mutation_probe(Model, buffer) comment lacks its probe in "
                                + Text.some(
                                        sources.searched().stream()
                                                .map(Problem::shownPath)
                                                .distinct()
                                                .toList(),
                                        5));
            }
            JavaMethods methods =
                    new JavaMethods(table, method.model, method.name, Optional.ofNullable(method.parameter));
            return told(sources.edit(methods::insert, methods::requireFound), "the method has that probe");
        }
    }

    @Command(name = "remove", description = "Take out all that insert put in, and delete the Java probes' class.")
    static final class Remove implements Callable<Integer> {
        @Mixin
        private Sources sources = new Sources();

        @Override
        public Integer call() throws IOException {
            Terminal terminal = Terminal.standard();
            List<Path> edited = sources.edit(Removal::ofAll, () -> {});
            edited.forEach(file -> terminal.line("Removed probes from " + Problem.shownPath(file)));
            ProbeClassFiles classFiles = ProbeClassFiles.find(sources.workspace(), sources.pathsAndProject());
            List<Path> deleted = classFiles.deleteIfUnused(terminal::note);
            deleted.forEach(file -> terminal.line("Deleted " + Problem.shownPath(file)));
            if (edited.isEmpty() && deleted.isEmpty()) {
                terminal.line("Nothing changed: no file has an inserted probe.");
            } else if (!deleted.isEmpty()) {
                terminal.line("Build the program again: what was compiled earlier still calls the probes.");
            }
            return ExitCode.FINISHED.status();
        }
    }

    private static int told(List<Path> changed, String whyNone) {
        Terminal terminal = Terminal.standard();
        changed.forEach(file -> terminal.line("Inserted probes in " + Problem.shownPath(file)));
        if (changed.isEmpty()) {
            terminal.line("Nothing changed: " + whyNone + ".");
        }
        return ExitCode.FINISHED.status();
    }
}
