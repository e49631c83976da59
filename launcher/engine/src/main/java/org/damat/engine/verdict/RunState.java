package org.damat.engine.verdict;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.Suite;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.FaultTable;
import org.damat.probes.record.Identity;

/** Routes each journal entry to the parts of a run's state that it changes. The state depends on nothing else. */
public final class RunState {
    private final Started started;
    private final FaultTable table;
    private final BitSet chosenMutants;
    private final Baseline baseline;
    private final ExecutionHistory history = new ExecutionHistory();
    private final SuiteReliability reliability;
    private final ProbeVerification verification;
    private final ExternalResults external = new ExternalResults();
    private final BuildResults builds;
    private final VerdictCache verdicts;
    private final List<Integer> damagedLines = new ArrayList<>();
    private Optional<Entry.IsolationChanged> isolation = Optional.empty();

    public RunState(Started started, FaultTable table) {
        Started.Rules rules = started.rules();
        this.started = started;
        this.table = table;
        this.chosenMutants = started.chosen(table);
        this.baseline = new Baseline(
                started.tests(), getOrder(started.tests().size(), rules), started.hasStrictRules() && rules.confirm());
        this.reliability = new SuiteReliability(Math.max(1, started.share().count()), !started.hasStrictRules());
        this.verification = new ProbeVerification(table);
        this.builds = new BuildResults(table.mutants().size());
        this.verdicts = new VerdictCache(
                new MutantEvaluator(started, table, baseline, history, reliability, verification, external, builds),
                chosenMutants,
                new PendingWork(getOrder(table.mutants().size(), rules), rules.matrix()));
    }

    private static List<Integer> getOrder(int count, Started.Rules rules) {
        List<Integer> indexes =
                new ArrayList<>(IntStream.range(0, count).boxed().toList());
        if (rules.shuffle()) {
            Collections.shuffle(indexes, new Random(new SplittableRandom(rules.seed()).nextLong()));
        }
        return indexes;
    }

    /** From now on the run evaluates all mutants in its scope, whatever its share was. */
    public void widen() {
        chosenMutants.or(started.inScope(table));
        verdicts.invalidateAll();
    }

    public void add(Entry entry) {
        switch (entry) {
            case Execution reused
            when reused.origin() != null -> {
                external.addReused(reused);
                verdicts.invalidate(reused.mutant());
            }
            case Execution execution -> addExecution(execution);
            case Entry.Built build -> {
                history.reserveId(build.id());
                int mutant = builds.add(build);
                if (!build.succeeded() && mutant != Identity.UNMUTATED) {
                    verdicts.invalidate(mutant);
                }
            }
            case Entry.IsolationChanged changed -> setIsolation(changed);
            case Entry.Dependencies dependencies -> {
                baseline.add(dependencies);
                removeExecutions(dependencies.prerequisites().keySet());
            }
            case Entry.Resumed _ -> resume();
            case Entry.Imported imported -> addImported(imported);
            case Entry.ImportEnded end -> {
                external.endImport(end);
                IntStream.range(0, end.counts().size())
                        .forEach(test ->
                                reliability.replaceCounts(test, end.counts().get(test)));
                widen();
            }
            case Entry.Damaged(int line) -> {
                damagedLines.add(line);
                history.forgetPrevious();
                verdicts.setDamaged(true);
            }
            case Started _, Concluded _, Entry.Memo _ -> {
                // They affect no verdict.
            }
        }
    }

    private void addExecution(Execution execution) {
        int test = execution.test();
        boolean hadPassed = baseline.hasPassed();
        boolean neededAnalysis = baseline.needsDependencyAnalysis();
        history.add(execution);
        boolean hasNewObservation = baseline.add(execution, history.startedClean(execution));
        reliability.add(execution, history);
        if (hadPassed != baseline.hasPassed() || (hadPassed && neededAnalysis != baseline.needsDependencyAnalysis())) {
            verdicts.invalidateAll();
        } else if (hasNewObservation && hadPassed) {
            verdicts.invalidate(chosenMutants, test);
        }
        if (!execution.unmutated()) {
            verdicts.invalidate(execution.mutant(), test);
            if (execution.passed()) {
                verification.addPass(execution);
            }
        }
        if (execution.passed() || execution.unmutated()) {
            verdicts.notifyPassListeners(test);
        }
        if (!baseline.isUnsampled(test)) {
            verdicts.notifySampleListeners(test);
        }
    }

    private void addImported(Entry.Imported imported) {
        external.addImported(imported);
        imported.testResults().stream()
                .flatMap(result -> result.executions().stream())
                .forEach(execution -> history.reserveId(execution.id()));
        builds.setFailure(imported.mutant(), imported.failedBuild());
        verdicts.invalidate(imported.mutant());
    }

    private void setIsolation(Entry.IsolationChanged changed) {
        isolation = Optional.of(changed);
        if (changed.restart()) {
            baseline.restart();
            builds.clearFailures();
            removeExecutions(IntStream.range(0, started.tests().size()).boxed().toList());
        }
        history.setSharesState(changed.isolation() == Entry.Isolation.NONE);
    }

    private void removeExecutions(Collection<Integer> tests) {
        BitSet indexes = new BitSet();
        for (int test : tests) {
            history.removeTest(test);
            reliability.removeTest(test);
            indexes.set(test);
        }
        verification.removeTests(indexes);
        history.forgetPrevious();
        verdicts.invalidateAll();
    }

    /** Errors are retried, and whatever damaged lines may have held is observed again. */
    private void resume() {
        history.resume();
        external.resume();
        baseline.resume(!damagedLines.isEmpty());
        builds.clearFailures();
        damagedLines.clear();
        verdicts.setDamaged(false);
    }

    public RunResult toResult(RunDirectory directory) {
        List<Verdict> all = getVerdicts().getAll();
        Suite suite = Suite.of(baseline.getTests().stream()
                .map(test -> test.toResult(reliability.getTest(test.getIndex()).toResult()))
                .toList());
        RunResult.Events events = new RunResult.Events(
                isolation.orElse(new Entry.IsolationChanged(Entry.Isolation.NONE, false)),
                builds.findFailure(Identity.UNMUTATED).or(builds::getLast),
                baseline.getDependencies(),
                baseline.needsDependencyAnalysis() && external.getImportEnd().isEmpty(),
                external.getImportEnd(),
                List.copyOf(damagedLines));
        return RunResult.of(directory, started, table, suite, all, chosenMutants, events);
    }

    public VerdictCache getVerdicts() {
        return verdicts.refresh();
    }

    /** Returns how many mutants the run evaluates. */
    public int getChosenCount() {
        return chosenMutants.cardinality();
    }

    public int getPendingCount() {
        return getVerdicts().count(Status.PENDING);
    }

    /** Whether the unmutated program does not build, fails a test or reaches no probe. */
    public boolean isUnusable() {
        return baseline.hasFailed() || builds.findFailure(Identity.UNMUTATED).isPresent();
    }

    /** Is empty until the journal has said where executions run. */
    public Optional<Entry.IsolationChanged> getIsolation() {
        return isolation;
    }

    public Started getStarted() {
        return started;
    }

    public FaultTable getTable() {
        return table;
    }

    public Baseline getBaseline() {
        return baseline;
    }

    public ExecutionHistory getHistory() {
        return history;
    }

    public SuiteReliability getReliability() {
        return reliability;
    }

    public ProbeVerification getVerification() {
        return verification;
    }

    public ExternalResults getExternalResults() {
        return external;
    }

    public BuildResults getBuilds() {
        return builds;
    }
}
