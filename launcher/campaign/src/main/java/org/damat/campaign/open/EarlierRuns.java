package org.damat.campaign.open;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.damat.engine.history.History;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Provenance;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.RunSummary;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.Mutant;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.Tables;

/** What a new run takes from those before it: an order for its work and, where nothing has changed, verdicts. */
final class EarlierRuns {
    /** The search for the last whole run skips partial runs, but no more than this many. */
    private static final int MAX_RUN_COUNT = 10;

    private record Pair(int mutant, int test) {}

    private final Workspace workspace;
    private final Tables tables;
    private final Map<String, Integer> testNumbers = new HashMap<>();
    private final List<RunSummary> newestFirst = new ArrayList<>();

    EarlierRuns(Workspace workspace, Tables tables) throws IOException {
        this.workspace = workspace;
        this.tables = tables;
        tables.tests().forEach(test -> testNumbers.put(test.name(), testNumbers.size()));
        Iterator<RunSummary> runs = History.newestFirst(workspace.runs(), Integer.MAX_VALUE)
                .limit(MAX_RUN_COUNT)
                .iterator();
        while (newestFirst.stream().noneMatch(RunSummary::isWhole) && runs.hasNext()) {
            newestFirst.add(runs.next());
        }
    }

    /** By mutant id, the number of the test that last killed it. */
    Map<Integer, Integer> killers() {
        Map<Integer, Integer> killers = new TreeMap<>();
        for (RunSummary run : newestFirst) {
            for (Mutant mutant : tables.faults().mutants()) {
                Integer test = testNumbers.get(run.conclusion().killers().get(mutant.key()));
                if (test != null && mutant.isValid()) {
                    killers.putIfAbsent(mutant.id(), test);
                }
            }
        }
        return killers;
    }

    /** Returns the deciding execution of each result whose test, environment and compilers are the same in {@code current}. */
    Collection<Execution> findReusable(Map<String, String> digests, Started current) throws IOException {
        Map<Pair, Execution> found = new LinkedHashMap<>();
        for (RunSummary run : newestFirst) {
            Map<String, String> earlierDigests = run.conclusion().inputs();
            Predicate<String> isUnchanged =
                    test -> digests.containsKey(test) && digests.get(test).equals(earlierDigests.get(test));
            if (digests.keySet().stream().anyMatch(isUnchanged)) {
                RunResult earlier = History.numbered(workspace.runs(), run.number());
                if (getConditions(earlier.started()).equals(getConditions(current))) {
                    collect(earlier, isUnchanged, found);
                }
            }
        }
        return found.values();
    }

    private static List<Object> getConditions(Started run) {
        return List.of(
                run.fingerprint().getOrDefault(Fingerprint.CONDITIONS, ""),
                Optional.ofNullable(run.provenance()).map(Provenance::compilers));
    }

    private void collect(RunResult earlier, Predicate<String> unchanged, Map<Pair, Execution> found) {
        Map<String, Verdict> verdicts = earlier.byKey();
        for (Mutant mutant : tables.faults().mutants()) {
            Verdict verdict = verdicts.get(mutant.key());
            if (verdict == null
                    || !earlier.table()
                            .meaningOf(verdict.mutant())
                            .equals(tables.faults().meaningOf(mutant))) {
                continue;
            }
            for (MutantTestResult testResult : verdict.testResults()) {
                String name = earlier.testName(testResult.test());
                // If a survivor failed its test once, chance decided the verdict. It is run again, not reused.
                boolean settled = testResult.state() == MutantTestResult.State.KILLED
                        || (testResult.state() == MutantTestResult.State.SURVIVED
                                && testResult.executions().size() == 1);
                Execution decisive = testResult.lastFailure().orElse(testResult.last());
                // The digest covers neither the inputs of prerequisites nor the memory that was free.
                boolean isCovered =
                        earlier.test(testResult.test()).prerequisites().isEmpty()
                                && decisive.outcome().cause() != TestOutcome.Cause.MEMORY;
                if (settled && isCovered && unchanged.test(name)) {
                    Pair pair = new Pair(mutant.id(), requireNonNull(testNumbers.get(name)));
                    found.putIfAbsent(
                            pair,
                            decisive.reusedAs(
                                    pair.mutant(),
                                    pair.test(),
                                    earlier.directory().number()));
                }
            }
        }
    }
}
