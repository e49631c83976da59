package org.damat.cluster.shard;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.campaign.open.Fingerprint;
import org.damat.engine.history.History;
import org.damat.engine.journal.Journal;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** A run in results that were brought from elsewhere. */
public record FoundRun(RunDirectory directory, Started started) {
    /** The newest of each series of runs below those paths. Equal tables are kept once: they can be large. */
    public static List<FoundRun> below(List<Path> places, Predicate<Share> which) throws IOException {
        List<FoundRun> found = new ArrayList<>();
        Map<Started.Table, Started.Table> tables = new HashMap<>();
        for (RunDirectory directory : newest(places)) {
            Journal.start(directory.journal())
                    .filter(started -> which.test(started.share()))
                    .map(started -> started.sharing(tables.computeIfAbsent(started.table(), table -> table)))
                    .ifPresent(started -> found.add(new FoundRun(directory, started)));
        }
        return found;
    }

    private static Collection<RunDirectory> newest(List<Path> places) throws IOException {
        Map<Path, RunDirectory> newest = new TreeMap<>();
        for (Path place : places) {
            if (!Files.isDirectory(place)) {
                throw new Problem(
                                place.toString(),
                                "is not a folder",
                                "Name the results folder of a shard or a baseline, or one above it")
                        .refusal();
            }
            Files.walkFileTree(place.toRealPath(), new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) {
                    if (!Files.exists(directory.resolve(RunDirectory.JOURNAL))) {
                        return FileVisitResult.CONTINUE;
                    }
                    RunDirectory run =
                            new RunDirectory(NumberUtils.toInt(String.valueOf(directory.getFileName())), directory);
                    newest.merge(
                            run.number() > 0 ? directory.resolveSibling("") : directory,
                            run,
                            BinaryOperator.maxBy(Comparator.comparingInt(RunDirectory::number)));
                    return FileVisitResult.SKIP_SUBTREE;
                }
            });
        }
        return newest.values();
    }

    /** With {@code whole}, the mutants outside its share count as still to be judged. */
    RunResult result(FaultTable table, boolean whole) throws IOException {
        return History.result(directory, started, table, whole);
    }

    String name() {
        return Problem.shownPath(directory.path());
    }

    /** Refuses it unless it and the other can be parts of one run. */
    void requireLike(Started other, String otherName, String fix) {
        List<String> differences = Fingerprint.differences(started, other);
        if (!differences.isEmpty()) {
            throw new Problem(name(), "differs from " + otherName + " in " + String.join(" and ", differences), fix)
                    .refusal();
        }
    }

    /**
     * Refuses shards whose tables or scripts differ from the workspace's, since they would become the newest run of its
     * history. A workspace that lacks those files is not compared. Nor is the settings file, which may have gained a
     * gate.
     */
    void requireCurrentIn(Workspace workspace) throws IOException {
        if (!workspace.has(Workspace.RUN_TESTS)) {
            return;
        }
        Settings settings = Settings.load(workspace, Setting.byName(started.flags()));
        List<String> changes = new Problems()
                .attempt(() -> Tables.read(settings).chosenBy(settings))
                .map(tables -> Uncheck.get(() -> Fingerprint.changedFiles(started, settings, tables)))
                .orElse(List.of());
        if (!changes.isEmpty()) {
            throw new Problem(
                            name(),
                            "is out of date: it differs from this workspace in " + String.join(" and ", changes),
                            "Run the shards again")
                    .refusal();
        }
    }
}
