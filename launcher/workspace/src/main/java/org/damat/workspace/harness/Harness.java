package org.damat.workspace.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The test harnesses that damat can ask for their tests. */
public enum Harness {
    CTEST("CTest", "ctest.sh"),
    MESON("Meson", "meson.sh", "damat_meson.py"),
    GOOGLETEST("GoogleTest", "googletest.sh"),
    CEEDLING("Ceedling", "unity.sh", "find-unity-programs.sh"),
    JUNIT("JUnit", "maven.sh", "maven/bin/java"),
    ROBOT("Robot Framework", "robot.sh", "damat_robot.py"),
    PYTEST("pytest", "damat_pytest.py"),
    UNITY("Unity", "unity.sh", "find-unity-programs.sh");

    private final String title;
    private final String supportFiles;

    Harness(String title, String... supportFiles) {
        this.title = title;
        this.supportFiles = String.join(" ", supportFiles);
    }

    public static Optional<Harness> named(String word) {
        return Stream.of(values())
                .filter(harness -> harness.word().equalsIgnoreCase(word))
                .findFirst();
    }

    /** The values that the setting and the flag take, for a message. */
    public static String words() {
        return Stream.of(values()).map(Harness::word).collect(joining(", "));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return title;
    }

    List<String> supportFiles() {
        return List.of(supportFiles.split(" "));
    }

    /** {@code source} is the build folder, the project, the folder of tests or the test program. */
    public Listing list(Path source, Tools tools) throws IOException {
        return switch (this) {
            case CTEST -> CTest.list(source, tools);
            case MESON -> Meson.list(source, tools);
            case GOOGLETEST -> GoogleTest.list(source, tools);
            case CEEDLING -> Unity.list(source, source, tools);
            case JUNIT -> JUnit.list(source, tools);
            case ROBOT -> Robot.list(source, tools);
            case PYTEST -> Pytest.list(source, tools);
            case UNITY -> Unity.list(source, ProjectFolders.makeFolder(source), tools);
        };
    }
}
