package org.damat.engine.history;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.Suite;
import org.damat.engine.result.TestResult;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.probes.record.Identity;

/** Gives the entries of a format 1 journal the verdicts that they had. See {@link Format1Rules}. */
final class Format1Run {
    private final Started started;
    private final FaultTable table;
    private final Map<Integer, Map<Integer, List<Execution>>> executions = new HashMap<>();
    private final Map<Integer, Map<Integer, Execution>> reused = new HashMap<>();
    private final Map<Integer, Entry.Imported> imported = new HashMap<>();
    private final Map<Integer, Entry.Built> failedBuilds = new HashMap<>();
    private final List<Integer> damagedLines = new ArrayList<>();
    private List<Format1Rules> tests;
    private Entry.IsolationChanged placement = new Entry.IsolationChanged(Entry.Isolation.NONE, false);
    private Optional<Entry.Built> lastBuild = Optional.empty();
    private Optional<Entry.ImportEnded> importEnded = Optional.empty();
    private boolean awaitsImports;
    private int lastId;
    private int peakLoad;

    Format1Run(Started started, FaultTable table) {
        this.started = started;
        this.table = table;
        this.tests = newTests(false);
    }

    private List<Format1Rules> newTests(boolean sandboxed) {
        return IntStream.range(0, started.tests().size())
                .mapToObj(number -> new Format1Rules(number, started.tests().get(number), sandboxed))
                .toList();
    }

    void add(Entry entry) {
        switch (entry) {
            case Execution run
            when run.origin() != null ->
                reused.computeIfAbsent(run.mutant(), _ -> new HashMap<>()).put(run.test(), run);
            case Execution run -> add(run);
            case Entry.Built built -> {
                lastId = Math.max(lastId, built.id());
                lastBuild = Optional.of(built);
                if (!built.succeeded()) {
                    failedBuilds.put(built.mutant(), built);
                }
            }
            case Entry.IsolationChanged placed -> add(placed);
            case Entry.Resumed _ -> forgetUnconfirmedFailures();
            case Entry.Imported found -> {
                imported.put(found.mutant(), found);
                found.testResults()
                        .forEach(testResult ->
                                lastId = Math.max(lastId, testResult.last().id()));
                failedBuilds.compute(found.mutant(), (_, _) -> found.failedBuild());
            }
            case Entry.ImportEnded end -> {
                importEnded = Optional.of(end);
                awaitsImports = true;
            }
            case Entry.Damaged(int line) -> damagedLines.add(line);
            case Started _, Concluded _, Entry.Memo _, Entry.Dependencies _ -> {
                // They bear on no verdict.
            }
        }
    }

    private void add(Execution run) {
        lastId = Math.max(lastId, run.id());
        peakLoad = Math.max(peakLoad, run.usage().concurrency());
        if (run.unmutated()) {
            tests.get(run.test()).addUnmutated(run);
            return;
        }
        List<Execution> testResult = executions
                .computeIfAbsent(run.mutant(), _ -> new HashMap<>())
                .computeIfAbsent(run.test(), _ -> new ArrayList<>());
        if (started.rules().confirm()
                && run.passed()
                && testResult.stream()
                        .anyMatch(past -> past.outcome().result().isFailure()
                                && !past.usage().contended())) {
            tests.get(run.test()).doubt(lastId, Math.max(1, peakLoad / 2));
        }
        testResult.add(run);
    }

    private void add(Entry.IsolationChanged placed) {
        placement = placed;
        if (placed.restart()) {
            tests = newTests(placed.sandboxed());
            executions.clear();
            failedBuilds.clear();
            peakLoad = 0;
        }
    }

    private void forgetUnconfirmedFailures() {
        awaitsImports = false;
        Suite suite = suite();
        executions.forEach((mutant, testResults) -> {
            if (suite.hasPassed()
                    && !verdict(table.mutants().get(mutant), suite).status().applied()) {
                for (List<Execution> testResult : testResults.values()) {
                    int kept =
                            started.rules().confirm() && testResult.getFirst().failedWithMutant()
                                    ? testResult.getFirst().id()
                                    : 0;
                    testResult.removeIf(run -> !run.passed() && run.id() != kept);
                }
                testResults.values().removeIf(List::isEmpty);
            }
        });
        failedBuilds.clear();
    }

    private Suite suite() {
        return Suite.of(tests.stream().map(Format1Rules::result).toList());
    }

    RunResult result(RunDirectory directory, BitSet chosen) {
        Suite suite = suite();
        boolean passed = suite.hasPassed();
        List<Verdict> verdicts = table.mutants().stream()
                .map(mutant -> {
                    Optional<Status> given =
                            chosen.get(mutant.id()) ? Verdict.givenByTheTable(mutant) : Optional.of(Status.PENDING);
                    boolean waits = !passed || (awaitsImports && !imported.containsKey(mutant.id()));
                    return given.isPresent() || waits
                            ? Verdict.untried(mutant, given.orElse(Status.PENDING))
                            : verdict(mutant, suite);
                })
                .toList();
        Optional<Entry.Built> build =
                Optional.ofNullable(failedBuilds.get(Identity.UNMUTATED)).or(() -> lastBuild);
        return RunResult.of(
                directory,
                started,
                table,
                suite,
                verdicts,
                chosen,
                new RunResult.Events(placement, build, Optional.empty(), false, importEnded, damagedLines));
    }

    private Verdict verdict(Mutant mutant, Suite suite) {
        Entry.Imported found = imported.get(mutant.id());
        List<MutantTestResult> testResults = new ArrayList<>(found == null ? List.of() : found.testResults());
        List<TestResult> reaching = suite.testsReaching(table.modelOf(mutant));
        boolean covered = !testResults.isEmpty() || !reaching.isEmpty();
        boolean leftOut = testResults.removeIf(
                testResult -> suite.tests().get(testResult.test()).is(TestResult.Kind.LEFT_OUT));
        BitSet open = new BitSet();
        for (TestResult test : reaching) {
            if ((found != null && !found.open().get(test.number()))
                    || !test.observations().mayApply(mutant, table)) {
                continue;
            }
            if (test.is(TestResult.Kind.LEFT_OUT)) {
                leftOut = true;
            } else {
                Optional<MutantTestResult> testResult = findTestResult(mutant.id(), test.number());
                testResult.ifPresent(testResults::add);
                open.set(
                        test.number(),
                        testResult
                                .filter(begun -> begun.state() != MutantTestResult.State.OPEN)
                                .isEmpty());
            }
        }
        Verdict unsettled = new Verdict(
                mutant,
                Status.PENDING,
                List.copyOf(testResults),
                open,
                Optional.ofNullable(failedBuilds.get(mutant.id())));
        return new Verdict(
                mutant, status(unsettled, leftOut, covered), unsettled.testResults(), open, unsettled.failedBuild());
    }

    private Optional<MutantTestResult> findTestResult(int mutant, int test) {
        return Optional.ofNullable(reused.getOrDefault(mutant, Map.of()).get(test))
                .map(MutantTestResult::reused)
                .or(() -> Optional.ofNullable(
                                executions.getOrDefault(mutant, Map.of()).get(test))
                        .map(past -> tests.get(test).judge(past, started.rules().confirm())));
    }

    private Status status(Verdict found, boolean aTestWasLeftOut, boolean covered) {
        boolean unfinished = !found.open().isEmpty()
                || found.testResults().stream()
                        .anyMatch(testResult -> !testResult.state().isFinal());
        if (found.findTestResult(MutantTestResult.State.KILLED).isPresent()
                && !(unfinished && started.rules().matrix())) {
            return Status.KILLED;
        }
        if (found.failedBuild().isPresent()
                || found.findTestResult(MutantTestResult.State.WRONG_BINARY).isPresent()) {
            return Status.ERROR;
        }
        if (unfinished || !damagedLines.isEmpty()) {
            return Status.PENDING;
        }
        if (found.findTestResult(MutantTestResult.State.SURVIVED).isPresent()) {
            return Status.LIVE;
        }
        return aTestWasLeftOut || found.findErrorResult().isPresent()
                ? Status.ERROR
                : covered ? Status.NOT_APPLIED : Status.NOT_COVERED;
    }
}
