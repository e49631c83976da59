package org.damat.execution.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.damat.workspace.files.Workspace;

/** Finds the files that tests have written, by their change times. */
public final class ChangedFiles {
    private final Workspace workspace;
    private final Map<Path, FileTime> changeTimes = new HashMap<>();

    public ChangedFiles(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Returns the change time of each regular file that was found, by its path as a test sees it. */
    public Map<Path, FileTime> getChangeTimes() {
        return changeTimes;
    }

    /** Adds the files below {@code root} that changed at or after {@code since}. */
    public void addTree(Path root, FileTime since) {
        add(root, UnaryOperator.identity(), (_, changeTime) -> changeTime.compareTo(since) >= 0, false);
    }

    /**
     * Adds the files below {@code directory} that meet {@code isChanged}.
     *
     * @param locator maps a path as a test sees it to the path at which damat finds it
     * @param prunes whether a changed file can lie only below changed directories, as in an overlay
     */
    void add(Path directory, UnaryOperator<Path> locator, BiPredicate<Path, FileTime> isChanged, boolean prunes) {
        for (String name :
                Objects.requireNonNullElse(locator.apply(directory).toFile().list(), new String[0])) {
            Path path = directory.resolve(name);
            Map<String, Object> attributes = readAttributes(locator.apply(path));
            if (!(attributes.get("ctime") instanceof FileTime changeTime) || isIgnored(path)) {
                continue;
            }
            if (Objects.equals(attributes.get("isDirectory"), true) && (!prunes || isChanged.test(path, changeTime))) {
                add(path, locator, isChanged, prunes);
            } else if (Objects.equals(attributes.get("isRegularFile"), true) && isChanged.test(path, changeTime)) {
                changeTimes.put(path, changeTime);
            }
        }
    }

    /** A classic script's results/run_N is emptied for each execution. */
    private boolean isIgnored(Path path) {
        return path.endsWith(".git")
                || workspace.isOurs(path)
                || (workspace.results().equals(path.getParent())
                        && String.valueOf(path.getFileName()).startsWith("run_"));
    }

    /** Returns an empty map if {@code path} cannot be read. */
    static Map<String, Object> readAttributes(Path path) {
        try {
            return Files.readAttributes(path, "unix:ctime,isDirectory,isRegularFile", LinkOption.NOFOLLOW_LINKS);
        } catch (IOException missing) {
            return Map.of();
        }
    }
}
