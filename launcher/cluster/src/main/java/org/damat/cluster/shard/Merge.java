package org.damat.cluster.shard;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.damat.campaign.open.OpenRun;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Journal;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.engine.result.Verdict;
import org.damat.engine.verdict.RunState;
import org.damat.faults.problem.Problem;
import org.damat.workspace.files.BackgroundWork;
import org.damat.workspace.files.Workspace;

/** Puts what shards found into one run. It reads one shard at a time, and each verdict rests on its own shard's passes. */
public final class Merge {
    private final RunDirectory directory;
    private final RunState state;
    private final IOConsumer<Entry> journal;

    /** For each test, the shard's result that says most about it. */
    private final Map<Integer, TestResult> tests = new TreeMap<>();

    private final List<Counts> counts;
    private final BackgroundWork copying = new BackgroundWork();
    private final BitSet finished = new BitSet();

    /** {@code journal} must also add each entry to the state. */
    public Merge(RunDirectory directory, RunState state, IOConsumer<Entry> journal) {
        this.directory = directory;
        this.state = state;
        this.journal = journal;
        this.counts =
                new ArrayList<>(Collections.nCopies(state.getStarted().tests().size(), Counts.NONE));
    }

    /** Makes a new run of the shards below those paths. */
    public static RunResult of(List<Path> places, Workspace workspace) throws IOException {
        List<FoundRun> shards = oneOfEach(FoundRun.below(places, share -> share.number() > 0), places);
        Started first = shards.getFirst().started();
        shards.getFirst().requireCurrentIn(workspace);
        Started started = first.forShare(Share.WHOLE);
        RunState state = new RunState(started, started.table().read());
        RunDirectory directory = RunDirectory.create(workspace.runs());
        Journal.create(
                directory.journal(),
                started,
                file -> new Merge(directory, state, file.andThen(state::add))
                        .takeIn(shards, first.share().count()));
        try (Journal file = Journal.appendingTo(directory.journal())) {
            RunResult result = state.toResult(directory);
            file.append(result.summary().conclusion());
            return result;
        }
    }

    /** Of a shard that is there twice, the one that got further counts. */
    private static List<FoundRun> oneOfEach(List<FoundRun> found, List<Path> places) throws IOException {
        if (found.isEmpty()) {
            throw new Problem(
                            places.getFirst().toString(), "holds no shard", "Name the results of damat run --shard K/N")
                    .refusal();
        }
        FoundRun first = found.getFirst();
        String fix = "Leave out the stale one, or run it again";
        Map<Integer, FoundRun> byNumber = new TreeMap<>();
        for (FoundRun shard : found) {
            Share share = shard.started().share();
            if (share.count() != first.started().share().count()
                    || share.basis() != first.started().share().basis()) {
                throw new Problem(
                                shard.name(),
                                "has another number of shards, or was handed another baseline, than " + first.name(),
                                fix)
                        .refusal();
            }
            shard.requireLike(first.started(), first.name(), fix);
            FoundRun rival = byNumber.get(share.number());
            if (rival == null || undecided(shard) < undecided(rival)) {
                byNumber.put(share.number(), shard);
            }
        }
        return List.copyOf(byNumber.values());
    }

    private static int undecided(FoundRun shard) throws IOException {
        return OpenRun.undecided(shard.directory()).orElse(Integer.MAX_VALUE);
    }

    public void takeIn(List<FoundRun> shards, int count) throws IOException {
        for (FoundRun shard : shards) {
            RunResult result = shard.result(state.getTable(), false);
            if (result.suite().hasPassed()) {
                takeIn(result);
            }
        }
        for (TestResult test : tests.values()) {
            // Its failures are in the counts.
            if (state.getBaseline().getTest(test.number()).getExecutions().isEmpty()) {
                IOConsumer.forEach(
                        test.unmutated().stream().filter(run -> run.passed() || test.is(TestResult.Kind.SKIPPED)),
                        journal::accept);
            }
        }
        copying.finish();
        journal.accept(new Entry.ImportEnded(
                count,
                IntStream.rangeClosed(1, count)
                        .filter(shard -> !finished.get(shard))
                        .boxed()
                        .toList(),
                List.copyOf(counts)));
    }

    private void takeIn(RunResult shard) throws IOException {
        if (tests.isEmpty() && state.getHistory().getLastId() == 0) {
            journal.accept(Shards.getIsolationEntry(shard));
        }
        if (state.getBaseline().getDependencies().isEmpty()
                && shard.events().dependencies().isPresent()) {
            journal.accept(shard.events().dependencies().get());
        }
        BitSet silent = new BitSet();
        for (TestResult test : shard.suite().tests()) {
            tests.merge(
                    test.number(),
                    test,
                    BinaryOperator.maxBy(Comparator.<TestResult>comparingInt(
                                    each -> each.observations().modelsReached())
                            .thenComparing(each -> each.cost().isPresent())));
            counts.set(
                    test.number(),
                    counts.get(test.number()).plus(test.reliability().counts()));

            silent.set(test.number(), test.is(TestResult.Kind.LEFT_OUT) || test.is(TestResult.Kind.SKIPPED));
        }
        Map<Path, Path> logs = new LinkedHashMap<>();
        for (Verdict verdict : shard.chosenVerdicts()) {
            int mutant = verdict.mutant().id();
            // A shard whose journal is damaged, or that has not ordered its tests, does not know which tests apply a
            // mutant.
            if (verdict.status() == Status.PENDING
                    && (!shard.events().damagedLines().isEmpty()
                            || shard.events().needsDependencyAnalysis())) {
                continue;
            }
            BitSet open = (BitSet) verdict.open().clone();
            open.or(silent);
            verdict.testResults().stream()
                    .filter(testResult -> !testResult.state().isFinal())
                    .forEach(testResult -> open.set(testResult.test()));
            journal.accept(new Entry.Imported(
                    mutant,
                    verdict.testResults().stream()
                            .filter(testResult -> testResult.state().isFinal())
                            .toList(),
                    open,
                    verdict.failedBuild().orElse(null)));
            verdict.failedBuild()
                    .ifPresent(failed -> logs.put(
                            shard.directory().buildLog(failed.id(), failed.mutant()),
                            directory.buildLog(failed.id(), failed.mutant())));
            verdict.bestEvidence()
                    .ifPresent(shown -> logs.put(
                            shard.log(shown), directory.log(shown.id(), mutant, shard.testName(shown.test()))));
        }
        copying.start(() -> logs.forEach((source, target) -> Uncheck.run(() -> bringLog(source, target))));
        finished.set(shard.started().share().number(), shard.undecided() == 0);
    }

    /** Copies only the log that reports link to. It may be missing, since CI may have kept no logs. */
    private static void bringLog(Path source, Path target) throws IOException {
        if (Files.isRegularFile(source, LinkOption.NOFOLLOW_LINKS)) {
            requireNonNull(target.getParent()).toFile().mkdirs();
            try {
                Files.createLink(target, source);
            } catch (FileSystemException elsewhere) {
                Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }
}
