package org.damat.campaign.open;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.SourceFiles;

/**
 * Finds the files that a project's sources and build descriptions include, whatever their names. An include is resolved as
 * any build might, so the result may hold files that this build does not use.
 */
final class IncludedFiles {
    private static final Pattern BUILD_DESCRIPTION =
            Pattern.compile("(?i)(GNU)?makefile(\\.(am|in))?|CMakeLists\\.txt|meson(\\.build|\\.options|_options\\.txt)"
                    + "|pom\\.xml|wscript|SCons\\w+"
                    + "|configure\\.ac|project\\.yml|prj\\.conf|\\.config|.*\\.(mk|ld|lds|gradle|kts)");

    /** The include directives of C, assemblers, make, CMake, linker scripts and shells. Group 1 holds the paths. */
    private static final Pattern INCLUDE =
            Pattern.compile("(?m)(?:^[ \\t]*+(?:#[ \\t]*+(?:include(?:_next)?|embed|import)"
                    + "|\\.(?:include|incbin)|[-s]?include|INCLUDE|source|\\.)"
                    + "|[;&][ \\t]*+(?:source|\\.))(?=[ \\t\"<(])([^;&|\\n]++)");

    private static final Pattern INCLUDE_DIRECTORY =
            Pattern.compile("(?<![\\w-])(?:-I|-isystem|-iquote)[ \\t]*+[\"']?([^\\s\"']++)");
    private static final Pattern FORCED_INCLUDE =
            Pattern.compile("(?<=[ \\t\"'=])-(?:include|imacros)[ \\t]++([^\\s\"']++)");

    /** A variable at the start of a path, such as $(ROOT)/ or "$PWD"/. */
    private static final Pattern LEADING_VARIABLE = Pattern.compile("^.*\\$(?:\\w++|\\([^)]*+\\)|\\{[^}]*+})\\)*+/");

    private static final long MAX_SCANNED_BYTES = 16 << 20;

    private final Map<String, List<Path>> projectFilesByName;
    private final Set<Path> searchPath = new LinkedHashSet<>();
    private final Set<Path> found = new LinkedHashSet<>();
    private final Set<List<Object>> resolved = new HashSet<>();
    private final Deque<Path> unscanned = new ArrayDeque<>();

    private IncludedFiles(List<Path> projectFiles) {
        this.projectFilesByName = projectFiles.stream().collect(groupingBy(file -> String.valueOf(file.getFileName())));
    }

    /** Returns the scripts, the build descriptions and sources in {@code projectFiles}, and all that those include. */
    static Set<Path> find(List<Path> projectFiles, Workspace workspace, Map<String, String> environment)
            throws IOException {
        IncludedFiles includes = new IncludedFiles(projectFiles);
        includes.searchPath.add(workspace.root());
        environment.forEach((name, value) -> {
            includes.addOptions(" " + value, workspace.root());
            if (name.equals("CPATH") || name.endsWith("_INCLUDE_PATH")) {
                Stream.of(StringUtils.split(value, ':'))
                        .forEach(directory -> includes.addDirectory(directory, workspace.root()));
            }
        });
        // These come first, because they name the directories in which includes are searched.
        Workspace.SCRIPTS.forEach(script -> includes.add(workspace.root().resolve(script)));
        projectFiles.stream()
                .filter(file -> BUILD_DESCRIPTION
                        .matcher(String.valueOf(file.getFileName()))
                        .matches())
                .forEach(includes::add);
        includes.scanAll();
        projectFiles.stream().filter(SourceFiles::isSource).forEach(includes::add);
        includes.scanAll();
        return includes.found;
    }

    private void add(Path file) {
        if (!found.contains(file)
                && Files.isRegularFile(file)
                && Files.isReadable(file)
                && !ProbeFiles.isGenerated(file)) {
            found.add(file);
            unscanned.add(file);
        }
    }

    private void scanAll() throws IOException {
        for (Path file = unscanned.poll(); file != null; file = unscanned.poll()) {
            Path directory = requireNonNull(file.getParent());
            String text = Files.size(file) <= MAX_SCANNED_BYTES ? new String(Files.readAllBytes(file), UTF_8) : "";
            if (!SourceFiles.isSource(file)) {
                addOptions(text, directory);
            }
            INCLUDE.matcher(text)
                    .results()
                    .map(include -> LEADING_VARIABLE
                            .matcher(include.group(1).replace("\"", ""))
                            .replaceFirst(""))
                    .flatMap(paths -> Stream.of(StringUtils.split(paths, " \t\r<>()'")))
                    .forEach(name -> resolve(name, directory));
        }
    }

    private void addOptions(String text, Path directory) {
        INCLUDE_DIRECTORY.matcher(text).results().forEach(option -> addDirectory(option.group(1), directory));
        FORCED_INCLUDE.matcher(text).results().forEach(option -> resolve(option.group(1), directory));
    }

    private void addDirectory(String name, Path base) {
        toPath(base, LEADING_VARIABLE.matcher(name).replaceFirst(""))
                .filter(Files::isDirectory)
                .ifPresent(searchPath::add);
    }

    private void resolve(String name, Path directory) {
        toPath(directory, name).ifPresent(this::add);
        if (resolved.add(List.of(name, searchPath.size()))) {
            searchPath.forEach(base -> toPath(base, name).ifPresent(this::add));
            projectFilesByName
                    .getOrDefault(name.substring(name.lastIndexOf('/') + 1), List.of())
                    .forEach(this::add);
        }
    }

    private static Optional<Path> toPath(Path base, String name) {
        try {
            return Optional.of(base.resolve(name).normalize());
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }
}
