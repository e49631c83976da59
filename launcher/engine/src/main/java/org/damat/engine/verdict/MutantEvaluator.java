package org.damat.engine.verdict;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.MutantTestResult.State;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;

/** Selects the tests of a mutant, collects the evidence for each, and applies {@link VerdictRules} to it. */
record MutantEvaluator(
        Started started,
        FaultTable table,
        Baseline baseline,
        ExecutionHistory history,
        SuiteReliability reliability,
        ProbeVerification verification,
        ExternalResults external,
        BuildResults builds) {
    /** Returns the status of a mutant that has no use for test results now. */
    Optional<Status> findFixedStatus(int mutant) {
        return Verdict.givenByTheTable(table.mutants().get(mutant))
                .or(() -> Optional.of(Status.PENDING).filter(_ -> !baseline.hasPassed() || external.isMissing(mutant)));
    }

    /** Returns the imported results of {@code mutant} that are valid, and no others. */
    MutantProgress createProgress(int mutant) {
        MutantProgress progress = new MutantProgress(Status.PENDING);
        external.findImported(mutant).ifPresent(imported -> {
            BitSet remainingTests = (BitSet) imported.open().clone();
            for (MutantTestResult result : imported.testResults()) {
                boolean isValid = external.isValid(result, started.rules().confirm());
                remainingTests.set(result.test(), !isValid);
                progress.setResult(result.test(), isValid ? result : null, null);
            }
            progress.restrictTo(remainingTests);
        });
        return progress;
    }

    BitSet getRelevantTests(int mutant) {
        BitSet tests =
                (BitSet) baseline.getTestsReaching(table.modelOf(table.mutants().get(mutant)))
                        .clone();
        history.getExecutionsByTest(mutant).keySet().forEach(tests::set);
        return tests;
    }

    /** Returns whether a later pass of the test may change the result. */
    boolean updateTest(MutantProgress progress, int mutantId, int testIndex) {
        if (!progress.isEvaluatedHere(testIndex)) {
            return false;
        }
        Mutant mutant = table.mutants().get(mutantId);
        TestBaseline test = baseline.getTest(testIndex);
        boolean mayApply = test.getObservations().calls(table.modelOf(mutant)) > 0
                && test.getObservations().mayApply(mutant, table);
        // The digest that allows reuse does not cover the inputs of prerequisites.
        Execution reused = mayApply && test.getPrerequisites().isEmpty()
                ? external.getReusedByTest(mutantId).get(testIndex)
                : null;
        List<Execution> executions = history.getExecutions(mutantId, testIndex, false);
        boolean isEvaluated =
                !executions.isEmpty() && test.getCost().isPresent() && (mayApply || started.hasStrictRules());
        Evaluation evaluation =
                reused == null && isEvaluated ? VerdictRules.evaluate(collectEvidence(mutant, test)) : null;
        MutantTestResult result = reused != null
                ? MutantTestResult.reused(reused)
                : evaluation == null ? null : evaluation.toResult(executions);
        progress.setResult(testIndex, result, evaluation);

        boolean isOpen = result == null ? mayApply && !baseline.isSubsumed(testIndex) : result.state() == State.OPEN;
        boolean isExempt = result == null
                ? test.getObservations().wouldApply(mutant)
                : result.state() != State.NOT_APPLIED || test.getObservations().wouldApply(mutant) || !test.isQuick();
        progress.setSelection(testIndex, isOpen, isExempt);
        return evaluation != null
                && (evaluation.state().needsConfirmation() || evaluation.state().isError());
    }

    private Evidence collectEvidence(Mutant mutant, TestBaseline test) {
        int index = test.getIndex();
        return new Evidence(
                mutant,
                history.getExecutions(mutant.id(), index, false),
                history.getExecutions(mutant.id(), index, true),
                !started.hasStrictRules() || verification.isVerified(mutant.id(), index),
                test.getObservations(),
                reliability.getCriteria(index),
                reliability.getTest(index).getPasses(),
                reliability.getTest(index).getLastFlakyFailureId(),
                history::startedClean,
                started.rules().confirm(),
                history.getLastIdBeforeResume());
    }

    BitSet getMissingSamples(MutantProgress progress) {
        return progress.retainRequiredSamples(baseline.getUnsampledTests());
    }

    /** With {@code isDamaged}, a lost journal line may have been the only one to show that some test applies the mutant. */
    Status getStatus(MutantProgress progress, int mutant, boolean isDamaged) {
        boolean isIncomplete = !progress.getOpenTests().isEmpty()
                || (isDamaged && !progress.getStates().contains(State.KILLED))
                || (baseline.needsDependencyAnalysis() && !progress.isImported())
                || !getMissingSamples(progress).isEmpty();
        boolean isCovered =
                !baseline.getTestsReaching(table.modelOf(table.mutants().get(mutant)))
                                .isEmpty()
                        || (progress.isImported() && !progress.getStates().isEmpty());
        return VerdictRules.getStatus(
                progress.getStates(),
                isIncomplete,
                started.rules().matrix(),
                builds.findFailure(mutant).isPresent(),
                isCovered);
    }

    Verdict toVerdict(MutantProgress progress, int mutant) {
        BitSet open = progress.getStatus() == Status.PENDING ? getMissingSamples(progress) : new BitSet();
        open.or(progress.getOpenTests());
        return new Verdict(
                table.mutants().get(mutant),
                progress.getStatus(),
                progress.getResults(),
                open,
                builds.findFailure(mutant));
    }
}
