package org.damat.campaign.pool;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.damat.campaign.open.Oracle;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.ResourceLimits;
import org.damat.engine.result.TestResult;
import org.damat.engine.verdict.TestBaseline;
import org.damat.execution.process.DaemonThreads;
import org.damat.execution.process.Exit;
import org.damat.execution.sandbox.FileReadMonitor;
import org.damat.execution.worker.Worker;

/**
 * Finds the tests that depend on the files of earlier tests.
 *
 * <p>It runs all tests in order on one worker, and notes which files of earlier tests each one reads. In sandboxes, each test
 * then runs once more alone, without those files and without the files that earlier tests overwrite. If it passes, and creates
 * again what it had read, then it had only read a cache.
 */
public final class DependencyAnalyzer {
    /**
     * The tests to analyze, in their order.
     *
     * @param kinds by test, what its baseline showed when it ran alone
     * @param baselineStart when the first baseline execution started
     * @param needsAllTests whether every test must run with every mutant, even as the prerequisite of another
     */
    public record Input(
            List<TestTarget> tests, List<TestResult.Kind> kinds, FileTime baselineStart, boolean needsAllTests) {
        public static Input of(List<TestBaseline> tests, boolean needsAllTests) {
            long baselineStart = tests.stream()
                    .flatMap(test -> test.getExecutions().stream())
                    .mapToLong(execution -> execution.usage().at())
                    .min()
                    .orElse(0);
            return new Input(
                    tests.stream().map(TestTarget::of).toList(),
                    tests.stream().map(TestBaseline::getKind).toList(),
                    FileTime.fromMillis(baselineStart),
                    needsAllTests);
        }
    }

    private final Input input;
    private final boolean isSandboxed;
    private final Supplier<SessionRunner> sessions;
    private final Map<Path, BitSet> writersByFile = new HashMap<>();
    private final Set<Path> overwrittenFiles = new HashSet<>();
    private final BitSet writers = new BitSet();

    DependencyAnalyzer(Input input, boolean isSandboxed, Supplier<SessionRunner> sessions) {
        this.input = input;
        this.isSandboxed = isSandboxed;
        this.sessions = sessions;
    }

    Entry.Dependencies analyze() throws IOException {
        // The run of one test alone overlaps the next test of the ordered run.
        try (ExecutorService checker = Executors.newSingleThreadExecutor(DaemonThreads::thread);
                SessionRunner session = sessions.get()) {
            return toEntry(runInOrder(session, checker).stream()
                    .map(CompletableFuture::join)
                    .toList());
        } catch (CompletionException failed) {
            throw ExceptionUtils.<RuntimeException>asRuntimeException(requireNonNull(failed.getCause()));
        }
    }

    /** Returns for each test the earlier tests that it depends on directly. */
    private List<CompletableFuture<BitSet>> runInOrder(SessionRunner session, ExecutorService checker)
            throws IOException {
        List<CompletableFuture<BitSet>> dependencies = new ArrayList<>();
        Worker worker = session.getWorker();
        Map<Path, FileTime> changeTimes = worker.findChangedFiles(input.baselineStart());
        // A broken test may have deleted the only file that an earlier test wrote.
        if (!isSandboxed && changeTimes.isEmpty() && !input.kinds().contains(TestResult.Kind.BROKEN)) {
            return dependencies;
        }
        boolean isRunning = true;
        try (FileReadMonitor monitor = new FileReadMonitor(worker::locate)) {
            for (TestTarget test : input.tests()) {
                SessionRunner.Step step = isRunning ? run(session, test) : null;
                // After a timeout the worker is unusable, and nothing shows that the remaining tests are independent.
                if (step == null || step.output().exit().cause() != Exit.Cause.ITSELF) {
                    isRunning = false;
                    dependencies.add(CompletableFuture.completedFuture((BitSet) writers.clone()));
                    writers.set(test.index());
                    continue;
                }
                dependencies.add(findDependencies(test, step.outcome(), monitor.pollReadFiles(), checker));
                Map<Path, FileTime> previous = changeTimes;
                changeTimes = worker.findChangedFiles(input.baselineStart());
                changeTimes.forEach((file, changeTime) -> {
                    if (!changeTime.equals(previous.get(file))) {
                        addWriter(file, test.index());
                        monitor.watch(file);
                    }
                });
            }
        }
        return dependencies;
    }

    private static SessionRunner.Step run(SessionRunner session, TestTarget test) throws IOException {
        return session.run(
                test, ResourceLimits.ofBaseline(test.listed()), Oracle.NONE, OutputStream.nullOutputStream());
    }

    private void addWriter(Path file, int test) {
        writers.set(test);
        writersByFile.computeIfAbsent(file, _ -> new BitSet()).set(test);
        if (isSandboxed && Files.exists(file)) {
            overwrittenFiles.add(file);
        }
    }

    private CompletableFuture<BitSet> findDependencies(
            TestTarget test, TestOutcome inOrder, Set<Path> readFiles, ExecutorService checker) {
        TestResult.Kind alone = input.kinds().get(test.index());
        if (alone == TestResult.Kind.BROKEN || alone == TestResult.Kind.SKIPPED) {
            boolean isSkipped = alone == TestResult.Kind.SKIPPED && inOrder.result() == TestOutcome.Result.SKIPPED;
            return CompletableFuture.completedFuture(isSkipped ? new BitSet() : (BitSet) writers.clone());
        }
        BitSet readWriters = getWriters(readFiles);
        if (!isSandboxed || (readFiles.isEmpty() && overwrittenFiles.isEmpty())) {
            return CompletableFuture.completedFuture(readWriters);
        }
        // A test that only checks whether a file exists reads nothing, so any of the hidden files may be the cause.
        BitSet hiddenWriters = readFiles.isEmpty() ? getWriters(overwrittenFiles) : readWriters;
        List<Path> hiddenFiles = List.copyOf(overwrittenFiles);
        return CompletableFuture.supplyAsync(
                () -> Uncheck.get(() -> isIndependent(test, hiddenFiles, readFiles)) ? new BitSet() : hiddenWriters,
                checker);
    }

    private BitSet getWriters(Set<Path> files) {
        BitSet tests = new BitSet();
        files.forEach(file -> tests.or(requireNonNull(writersByFile.get(file))));
        return tests;
    }

    private boolean isIndependent(TestTarget test, List<Path> hiddenFiles, Set<Path> readFiles) throws IOException {
        try (SessionRunner session = sessions.get()) {
            Worker worker = session.getWorker();
            hiddenFiles.forEach(file -> worker.locate(file).toFile().delete());
            return run(session, test).outcome().cause() == TestOutcome.Cause.PASSED
                    && readFiles.stream().map(worker::locate).allMatch(Files::exists);
        }
    }

    /** Adds the indirect dependencies. A test that passes alone and is subsumed needs no prerequisites of its own. */
    private Entry.Dependencies toEntry(List<BitSet> dependencies) {
        BitSet subsumed = new BitSet();
        for (BitSet tests : dependencies) {
            tests.stream().boxed().toList().forEach(earlier -> tests.or(dependencies.get(earlier)));
            if (!input.needsAllTests()) {
                subsumed.or(tests);
            }
        }
        Map<Integer, List<Integer>> prerequisites = new TreeMap<>();
        for (int test = 0; test < dependencies.size(); test++) {
            if (!dependencies.get(test).isEmpty()
                    && !(subsumed.get(test) && input.kinds().get(test) == TestResult.Kind.USABLE)) {
                prerequisites.put(test, dependencies.get(test).stream().boxed().toList());
            }
        }
        return new Entry.Dependencies(prerequisites, subsumed);
    }
}
