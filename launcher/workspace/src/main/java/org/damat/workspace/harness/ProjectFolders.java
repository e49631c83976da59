package org.damat.workspace.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.workspace.command.Programs;

/** Finds the folders of the project around a folder of tests. */
public final class ProjectFolders {
    private static final int LEVELS = 4;
    private static final List<String> MAKEFILES = List.of("GNUmakefile", "makefile", "Makefile");
    private static final List<String> PYTHON_FILES =
            List.of("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg", "setup.py");

    private ProjectFolders() {}

    /** The folder itself, or that of the file, and a few above it. They end at the top of a git work tree. */
    public static List<Path> upFrom(Path source) {
        List<Path> folders = new ArrayList<>();
        Path folder = Files.isDirectory(source) ? source : source.getParent();
        while (folder != null && folders.size() < LEVELS) {
            folders.add(folder);
            folder = Files.exists(folder.resolve(".git")) ? null : folder.getParent();
        }
        return folders;
    }

    private static Optional<Path> nearestWith(Path source, List<String> files) {
        return upFrom(source).stream()
                .filter(folder -> files.stream().map(folder::resolve).anyMatch(Files::exists))
                .findFirst();
    }

    public static Optional<Path> withMakefile(Path source) {
        return nearestWith(source, MAKEFILES);
    }

    /** Where make would start a test program. */
    static Path makeFolder(Path source) {
        return withMakefile(source).orElse(upFrom(source).getFirst());
    }

    /** Where people start pytest or robot: beside its configuration, or else above a folder with a name such as "tests". */
    public static Path startFolder(Path source) {
        List<Path> folders = upFrom(source);
        return nearestWith(source, PYTHON_FILES)
                .or(() -> folders.stream()
                        .filter(folder -> String.valueOf(folder.getFileName()).matches("(?i)(.*[-_])?a?tests?"))
                        .findFirst()
                        .map(Path::getParent))
                .orElse(folders.getFirst());
    }

    /** The program of the project's virtual environment or of the PATH, or else the module that it would start. */
    static List<String> pythonProgram(Path project, Map<String, String> environment, String module) {
        return Stream.of(".venv", "venv")
                .map(name -> project.resolve(name + "/bin/" + module))
                .filter(Files::isExecutable)
                .findFirst()
                .map(program -> List.of(program.toString()))
                .orElse(Programs.isOnPath(module, environment) ? List.of(module) : List.of("python3", "-m", module));
    }
}
