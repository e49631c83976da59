package org.damat.engine.result;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.probes.record.Identity;

/** The folder of one run, with its journal and logs. Runs are numbered from 1. */
public record RunDirectory(int number, Path path) {
    public static final String JOURNAL = "journal.jsonl";

    private static final Pattern UNSAFE_IN_A_NAME = Pattern.compile("[^A-Za-z0-9_.-]+");
    private static final int LONGEST_NAME = 60;

    public static List<RunDirectory> newestFirst(Path runs) throws IOException {
        if (!Files.isDirectory(runs)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.list(runs)) {
            return paths.map(path -> new RunDirectory(
                            NumberUtils.toInt(path.getFileName().toString()), path))
                    .filter(run -> run.number > 0)
                    .sorted(Comparator.comparingInt(RunDirectory::number).reversed())
                    .toList();
        }
    }

    public static RunDirectory create(Path runs) throws IOException {
        RunDirectory run = numbered(
                runs,
                newestFirst(runs).stream().findFirst().map(RunDirectory::number).orElse(0) + 1);
        Files.createDirectories(run.path);
        return run;
    }

    public static RunDirectory numbered(Path runs, int number) {
        return new RunDirectory(number, runs.resolve(name(number)));
    }

    public RunDirectory sibling(int other) {
        return new RunDirectory(other, path.resolveSibling(name(other)));
    }

    private static String name(int number) {
        return String.format(Locale.ROOT, "%04d", number);
    }

    public Path journal() {
        return path.resolve(JOURNAL);
    }

    public Path logs() {
        return path.resolve("logs");
    }

    /** The log of an execution of a test, or of a build. */
    public Path log(int id, int mutant, String name) {
        String safe = StringUtils.left(UNSAFE_IN_A_NAME.matcher(name).replaceAll("_"), LONGEST_NAME);
        String folder = mutant == Identity.UNMUTATED ? "unmutated" : "mutant-" + mutant;
        return logs().resolve(folder).resolve(id + "-" + safe + ".log");
    }

    public Path buildLog(int id, int mutant) {
        return log(id, mutant, "build");
    }
}
