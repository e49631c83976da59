package org.damat.engine.journal;

import java.util.List;
import org.damat.faults.model.FaultTable;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;
import org.jspecify.annotations.Nullable;

/** Whether entries name only mutants and tests that their run has. One that does not is damaged. */
public record EntryCheck(Started started, FaultTable table) {
    public boolean ofStart() {
        Started.Scope scope = started.scope();
        return !started.tests().isEmpty()
                && scope.round() >= 1
                && scope.round() <= scope.rounds()
                && started.share().mutants().length() <= table.mutants().size()
                && started.earlierKillers().entrySet().stream()
                        .allMatch(kill -> isMutant(kill.getKey()) && isTest(kill.getValue()));
    }

    public boolean of(Entry entry) {
        return switch (entry) {
            case Execution run ->
                (run.unmutated() || isMutant(run.mutant()))
                        && isTest(run.test())
                        && isTest(run.lastTest())
                        && of(run.observation());
            case Entry.Built built ->
                built.mutant() == Identity.UNMUTATED
                        || isMutant(built.mutant())
                        || isMutant(built.mutant() - table.mutants().size());
            case Entry.Dependencies dependencies ->
                dependencies.prerequisites().entrySet().stream()
                        .allMatch(test -> isTest(test.getKey())
                                && test.getValue().stream().allMatch(this::isTest));
            case Entry.Imported found ->
                isMutant(found.mutant()) && found.testResults().stream().allMatch(this::of);
            case Entry.ImportEnded end -> end.counts().size() <= started.tests().size();
            case Started _ -> false;
            case Entry.IsolationChanged _, Entry.Resumed _, Entry.Memo _, Entry.Damaged _, Concluded _ -> true;
        };
    }

    private boolean of(MutantTestResult testResult) {
        return isTest(testResult.test())
                && !testResult.executions().isEmpty()
                && testResult.executions().stream().allMatch(this::of)
                && (testResult.state() != MutantTestResult.State.SURVIVED
                        || testResult.executions().stream().anyMatch(Execution::survived))
                && (testResult.state() != MutantTestResult.State.KILLED
                        || testResult.lastFailure().isPresent());
    }

    private static boolean of(@Nullable Observation seen) {
        return seen == null
                || seen.messages().values().stream()
                        .flatMap(List::stream)
                        .allMatch(message -> message.hex().matches("(?:[0-9a-f]{2})++"));
    }

    private boolean isMutant(int id) {
        return id >= 0 && id < table.mutants().size();
    }

    private boolean isTest(int number) {
        return number >= 0 && number < started.tests().size();
    }
}
