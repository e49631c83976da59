package org.damat.engine.verdict;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;

/** The results that a run takes from other runs: reused executions of earlier runs, and the imports from shards. */
public final class ExternalResults {
    private final Map<Integer, Map<Integer, Execution>> reusedByMutant = new HashMap<>();
    private final Map<Integer, Entry.Imported> importedByMutant = new HashMap<>();

    /** Has an entry for each test that was flaky in some shard. */
    private final Map<Integer, Integer> requiredFailureCounts = new HashMap<>();

    private Optional<Entry.ImportEnded> importEnd = Optional.empty();
    private boolean isResumed;

    void addReused(Execution execution) {
        reusedByMutant.computeIfAbsent(execution.mutant(), _ -> new HashMap<>()).put(execution.test(), execution);
    }

    void addImported(Entry.Imported imported) {
        importedByMutant.put(imported.mutant(), imported);
    }

    void endImport(Entry.ImportEnded end) {
        int survivorCount = (int) importedByMutant.values().stream()
                .map(Entry.Imported::testResults)
                .filter(results -> !results.isEmpty()
                        && results.stream().noneMatch(result -> result.state() == MutantTestResult.State.KILLED))
                .count();
        requiredFailureCounts.clear();
        for (int test = 0; test < end.counts().size(); test++) {
            Counts counts = end.counts().get(test);
            if (counts.failures() > 0) {
                KillThreshold threshold = new KillThreshold(Math.min(survivorCount, counts.runs()), 0);
                requiredFailureCounts.put(test, threshold.getRequiredFailureCount(counts));
            }
        }
        importEnd = Optional.of(end);
        isResumed = false;
    }

    void resume() {
        isResumed = true;
    }

    public Map<Integer, Execution> getReusedByTest(int mutant) {
        return reusedByMutant.getOrDefault(mutant, Map.of());
    }

    Optional<Entry.Imported> findImported(int mutant) {
        return Optional.ofNullable(importedByMutant.get(mutant));
    }

    public Optional<Entry.ImportEnded> getImportEnd() {
        return importEnd;
    }

    /** Whether the import had nothing for {@code mutant}, and the run has not been resumed to evaluate it. */
    boolean isMissing(int mutant) {
        return importEnd.isPresent() && !isResumed && !importedByMutant.containsKey(mutant);
    }

    /**
     * An imported result is final, with two exceptions. A resumed run retries errors. And the counts of all shards together
     * may require more failures for a kill than its own shard did.
     */
    boolean isValid(MutantTestResult result, boolean confirm) {
        return result.state() == MutantTestResult.State.KILLED
                ? !confirm || result.failures() >= requiredFailureCounts.getOrDefault(result.test(), 0)
                : !(result.state().isError() && isResumed);
    }
}
