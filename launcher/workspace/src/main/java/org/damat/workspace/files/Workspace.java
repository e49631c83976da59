package org.damat.workspace.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.damat.faults.problem.Problem;

/**
 * Where everything is in a workspace.
 *
 * @param runs the folder of the runs that a command works on
 * @param lockFolder holds the lock and the scratch files
 */
public record Workspace(Path root, Path runs, Path lockFolder) {
    public static final String CONFIGURE = "DAMAt_configure.sh";
    public static final String COMPILE = "DAMAt_compile.sh";
    public static final String RUN_TESTS = "DAMAt_run_tests.sh";

    public static final String BEFORE_TEST = "DAMAt_before_test.sh";
    public static final String AFTER_TEST = "DAMAt_after_test.sh";
    /** Where in its folder a classic script writes its answer. */
    public static final String ANSWER_FILE = "main.csv";

    public static final List<String> SCRIPTS = List.of(CONFIGURE, COMPILE, RUN_TESTS, BEFORE_TEST, AFTER_TEST);

    /** The folders in results/ that hold journals and logs. */
    public enum Area {
        RUNS,
        BASELINE,
        SHARDS,
        FUZZ,
        ARTIFACTS
    }

    public static Workspace at(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new Problem(folder.toString(), "is not a folder", "Name a workspace, or make one with damat init")
                    .refusal();
        }
        return new Workspace(folder.toRealPath(), folder, folder).whole();
    }

    /** With the runs that make its history. */
    public Workspace whole() {
        return new Workspace(root, area(Area.RUNS), state());
    }

    /** With runs that are kept apart from its history. */
    public Workspace withRuns(Path folder) {
        return new Workspace(root, folder, lockFolder);
    }

    /** For one of several damats that work in it at once, on different machines. */
    public Workspace forTask(int number, Path folder) {
        return new Workspace(root, folder, state().resolve("task-" + number));
    }

    public boolean isShared() {
        return !lockFolder.equals(state());
    }

    public Path area(Area area) {
        return results().resolve(area.name().toLowerCase(Locale.ROOT));
    }

    /** Whether the folder holds only our journals, logs or working files, which no test needs. */
    public boolean isOurs(Path folder) {
        return folder.equals(state())
                || (results().equals(folder.getParent())
                        && Stream.of(Area.values()).map(this::area).anyMatch(folder::equals));
    }

    public boolean has(String name) {
        return Files.exists(root.resolve(name));
    }

    public Path configureScript() {
        return root.resolve(CONFIGURE);
    }

    public Path results() {
        return root.resolve("results");
    }

    /** Where a classic script writes its answer. */
    public Path answerFolder(int mutant) {
        return results().resolve("run_" + mutant);
    }

    /** Our working files. Nothing in it is a result, so it may be deleted between runs. */
    public Path state() {
        return root.resolve(".damat");
    }

    /** It exists while the user's tree may hold a program with a mutant fixed in it. */
    public Path mutatedBuildMarker() {
        return state().resolve("mutated-build");
    }

    public Path scratch() {
        return lockFolder.resolve("scratch");
    }

    /** Refuses a script that is missing, or that bash would misread. */
    public void requireScript(Path script) {
        String name = root.relativize(script).toString();
        try {
            if (Files.readString(script, ISO_8859_1).contains("\r\n")) {
                throw new Problem(name, "has Windows line ends, which bash misreads", "Save it with LF line ends")
                        .refusal();
            }
        } catch (IOException missing) {
            throw new Problem(name, "cannot be read", "Add it; damat init shows a sample").refusal();
        }
    }
}
