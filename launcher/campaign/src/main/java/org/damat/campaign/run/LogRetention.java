package org.damat.campaign.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.damat.campaign.pool.CompletedExecution;
import org.damat.engine.journal.Execution;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.Verdict;
import org.damat.engine.verdict.Baseline;
import org.damat.engine.verdict.ExecutionHistory;

/**
 * Writes the logs that verdicts rest on: of every execution that did not pass, of each test's first unmutated pass, and of each
 * mutant's best pass. All other passes would fill the disk and show nothing more.
 */
final class LogRetention {
    private final RunDirectory directory;
    private final Baseline baseline;
    private final ExecutionHistory history;
    private final Map<Integer, Execution> bestPassByMutant = new HashMap<>();

    LogRetention(RunDirectory directory, Baseline baseline, ExecutionHistory history) {
        this.directory = directory;
        this.baseline = baseline;
        this.history = history;
    }

    /** Takes an execution that is not in {@code history} yet. */
    void add(CompletedExecution completed) throws IOException {
        Execution execution = completed.execution();
        List<Execution> earlier =
                history.getExecutionsByTest(execution.mutant()).getOrDefault(execution.test(), List.of());
        if (!execution.passed() || baseline.getTest(execution.test()).getCost().isEmpty()) {
            save(completed);
        } else if (execution.applied()) {
            saveIfBestPass(completed);
        } else if (!execution.isControl() && !earlier.isEmpty()) {
            // If the mutant keeps not being applied, the last such pass is the evidence of the error.
            save(completed);
            Optional.of(earlier.getLast())
                    .filter(run -> run.passed() && !run.applied())
                    .ifPresent(this::delete);
        }
    }

    private void saveIfBestPass(CompletedExecution completed) throws IOException {
        Execution pass = completed.execution();
        Execution best = bestPassByMutant.computeIfAbsent(
                pass.mutant(),
                mutant -> history.getExecutionsByTest(mutant).values().stream()
                        .flatMap(List::stream)
                        .filter(run -> run.passed() && run.applied())
                        .max(Verdict.BETTER_PASS)
                        .orElse(pass));
        // A pass of a test that has since got prerequisites is void.
        boolean isVoid = !history.getExecutionsByTest(pass.mutant()).containsKey(best.test());
        if (isVoid || Verdict.BETTER_PASS.compare(pass, best) >= 0) {
            delete(best);
            save(completed);
            bestPassByMutant.put(pass.mutant(), pass);
        }
    }

    void save(CompletedExecution completed) throws IOException {
        completed.saveLog(getLog(completed.execution()));
    }

    private void delete(Execution execution) {
        getLog(execution).toFile().delete();
    }

    private Path getLog(Execution execution) {
        return directory.log(
                execution.id(),
                execution.mutant(),
                baseline.getTest(execution.test()).getListed().name());
    }
}
