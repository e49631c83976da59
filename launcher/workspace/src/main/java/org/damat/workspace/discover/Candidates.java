package org.damat.workspace.discover;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.regex.Pattern;
import org.damat.faults.problem.Problem;
import org.damat.workspace.harness.CMakeCache;
import org.damat.workspace.harness.Harness;
import org.damat.workspace.harness.SupportFiles;

/** Guesses from the names of files which harnesses a folder may have. */
final class Candidates {
    private static final int BUILD_FOLDER_DEPTH = 2;
    private static final int TEST_FILE_DEPTH = 6;
    private static final Pattern NOT_THE_USERS =
            Pattern.compile("\\..+|venv|node_modules|site-packages|" + SupportFiles.FOLDER_NAME);

    private Candidates() {}

    /** The likeliest come first. */
    static List<TestSource> in(Path source) throws IOException {
        if (Files.isRegularFile(source)) {
            return List.of(new TestSource(ofFile(source), source));
        }
        if (isBuildFolder(source)) {
            return List.of(ofBuildFolder(source), new TestSource(Harness.UNITY, source));
        }
        List<TestSource> found = new ArrayList<>();
        List<Path> builds = buildFoldersIn(source);
        if (builds.size() > 1) {
            throw new Problem(source.toString(), "holds several build folders: " + builds, "Name one after --discover")
                    .refusal();
        }
        builds.forEach(build -> found.add(ofBuildFolder(build)));
        List<String> names = below(source, TEST_FILE_DEPTH).stream()
                .map(file -> String.valueOf(file.getFileName()))
                .toList();
        Path ceedling = source.resolve("project.yml");
        Map<Harness, Boolean> signs = new EnumMap<>(Map.of(
                Harness.CEEDLING,
                        Files.exists(ceedling)
                                && Files.readString(ceedling, ISO_8859_1).contains(":project:"),
                Harness.JUNIT, Files.exists(source.resolve("pom.xml")),
                Harness.ROBOT, names.stream().anyMatch(name -> name.endsWith(".robot")),
                Harness.PYTEST, names.stream().anyMatch(name -> name.matches("test_.*\\.py|.*_test\\.py|pytest\\.ini")),
                Harness.UNITY, true));
        signs.forEach((harness, present) -> {
            if (present) {
                found.add(new TestSource(harness, source));
            }
        });
        return List.copyOf(found);
    }

    private static Harness ofFile(Path file) throws IOException {
        String name = file.toString();
        if (name.endsWith(".robot") || name.endsWith(".py")) {
            return name.endsWith(".py") ? Harness.PYTEST : Harness.ROBOT;
        }
        try (Scanner bytes = new Scanner(file, ISO_8859_1)) {
            return " Ignored ".equals(bytes.findWithinHorizon(" Ignored |N7testing", 0))
                    ? Harness.UNITY
                    : Harness.GOOGLETEST;
        }
    }

    private static TestSource ofBuildFolder(Path build) {
        return new TestSource(isMesonBuild(build) ? Harness.MESON : Harness.CTEST, build);
    }

    static boolean isMesonBuild(Path folder) {
        return Files.exists(folder.resolve("meson-info/intro-tests.json"));
    }

    static boolean isBuildFolder(Path folder) {
        return isMesonBuild(folder) || Files.exists(folder.resolve(CMakeCache.FILE_NAME));
    }

    /** A build folder inside another one belongs to that. */
    static List<Path> buildFoldersIn(Path project) throws IOException {
        List<Path> all = below(project, BUILD_FOLDER_DEPTH).stream()
                .filter(Candidates::isBuildFolder)
                .toList();
        return all.stream().filter(folder -> !all.contains(folder.getParent())).toList();
    }

    private static List<Path> below(Path folder, int depth) {
        List<Path> found = new ArrayList<>();
        for (File child : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            if (!NOT_THE_USERS.matcher(child.getName()).matches()) {
                found.add(child.toPath());
                if (depth > 1 && Files.isDirectory(child.toPath(), LinkOption.NOFOLLOW_LINKS)) {
                    found.addAll(below(child.toPath(), depth - 1));
                }
            }
        }
        return found.stream().sorted().toList();
    }
}
