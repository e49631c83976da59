package org.damat.engine.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.ListedTest;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.Cost;
import org.damat.engine.result.Observations;
import org.damat.engine.result.Reliability;
import org.damat.engine.result.TestResult;
import org.damat.probes.record.Observation;

/**
 * One test of a format 1 journal, under the rules that the journal was written by. A test was trusted or left out, and a kill
 * was two failures and a later control. These rules must never change: they give old runs the statuses that they had.
 */
final class Format1Rules {
    private static final int BASELINE_RUNS = 2;
    private static final int TRIES = 3;
    private static final int FEWEST_CONTROLS_AFTER_A_DOUBT = 5;
    private static final int MOST_CONTROLS_AFTER_A_DOUBT = 40;
    private static final long MILLIS_OF_CONTROLS_AFTER_A_DOUBT = 60_000;

    private final int number;
    private final ListedTest listed;
    private final boolean sandboxed;
    private final List<Execution> runs = new ArrayList<>();
    private final List<Execution> passes = new ArrayList<>();
    private final List<Execution> failures = new ArrayList<>();
    private Observations observations = Observations.NONE;
    private boolean doubted;
    private int concurrencyLimit = Reliability.UNLIMITED_CONCURRENCY;

    /** The id of the last execution that cast doubt on the test. No failure up to there counts. */
    private int lastDoubt;

    Format1Rules(int number, ListedTest listed, boolean sandboxed) {
        this.number = number;
        this.listed = listed;
        this.sandboxed = sandboxed;
    }

    void addUnmutated(Execution run) {
        runs.add(run);
        (run.passed() ? passes : failures).add(run);
        Observation seen = run.observation();
        if (!run.passed()) {
            lower(run.id(), run.usage().concurrency() / 2);
        } else if (seen != null) {
            observations = observations.and(seen);
        }
    }

    /** A failure with a mutant did not repeat. Only the first such doubt counted. */
    void doubt(int id, int load) {
        if (!doubted) {
            lower(id, load);
        }
        doubted = true;
    }

    private void lower(int id, int load) {
        lastDoubt = Math.max(lastDoubt, id);
        concurrencyLimit = Math.min(concurrencyLimit, load);
    }

    private TestResult.Kind kind() {
        List<Execution> real = failures.stream()
                .filter(run -> !passes.isEmpty() || run.outcome().result() != TestOutcome.Result.SKIPPED)
                .toList();
        boolean failedAlone = real.stream().anyMatch(run -> run.usage().concurrency() == 1);
        int good = runs.size() - real.size();
        if (real.stream().anyMatch(run -> run.outcome().result() == TestOutcome.Result.WRONG_BINARY)) {
            return TestResult.Kind.BROKEN;
        }
        if (good >= BASELINE_RUNS) {
            return passes.isEmpty()
                    ? TestResult.Kind.SKIPPED
                    : failedAlone ? TestResult.Kind.LEFT_OUT : TestResult.Kind.USABLE;
        }
        boolean hangs = good == 0
                && real.stream()
                        .anyMatch(run -> run.outcome().result() == TestOutcome.Result.TIMEOUT
                                && (sandboxed || run.usage().concurrency() == 1));
        return hangs || (real.size() >= TRIES && failedAlone) ? TestResult.Kind.BROKEN : TestResult.Kind.UNPROVEN;
    }

    private boolean isControlledAfter(int id) {
        long affordable = MILLIS_OF_CONTROLS_AFTER_A_DOUBT
                / Math.max(1, passes.getFirst().usage().millis());
        long needed =
                lastDoubt == 0 ? 0 : Math.clamp(affordable, FEWEST_CONTROLS_AFTER_A_DOUBT, MOST_CONTROLS_AFTER_A_DOUBT);
        return passes.reversed().stream().anyMatch(pass -> pass.id() > id)
                && passes.stream()
                                .filter(pass -> pass.id() > lastDoubt)
                                .limit(needed)
                                .count()
                        >= needed;
    }

    MutantTestResult judge(List<Execution> executions, boolean confirm) {
        return new MutantTestResult(number, state(executions, confirm), List.copyOf(executions), (int)
                executions.stream().filter(Execution::failedWithMutant).count());
    }

    private MutantTestResult.State state(List<Execution> executions, boolean confirm) {
        boolean everFailed = false;
        int inARow = 0;
        int passed = 0;
        int inconclusive = 0;
        for (Execution execution : executions) {
            boolean bearable = execution.usage().concurrency() <= concurrencyLimit;
            if (execution.outcome().result() == TestOutcome.Result.WRONG_BINARY) {
                return MutantTestResult.State.WRONG_BINARY;
            } else if (!failures.isEmpty() && execution.passed() && !bearable) {
                inARow = 0;
            } else if (execution.failedWithMutant()) {
                everFailed = true;
                inARow = execution.id() > lastDoubt && bearable ? inARow + 1 : 0;
            } else if (execution.survived()) {
                inARow = 0;
                passed++;
            } else if (execution.passed()
                    && !everFailed
                    && (execution.reachedAProbe() || !observations.alwaysReachesAProbe())) {
                return MutantTestResult.State.NOT_APPLIED;
            } else {
                inconclusive++;
            }
        }
        Execution last = executions.getLast();
        if (inARow >= (confirm ? 2 : 1)
                && last.failedWithMutant()
                && !last.usage().contended()) {
            return !confirm || isControlledAfter(last.id())
                    ? MutantTestResult.State.KILLED
                    : MutantTestResult.State.NEEDS_PASS;
        }
        if (inARow == 0 && passed >= (everFailed ? 2 : 1)) {
            return MutantTestResult.State.SURVIVED;
        }
        return inconclusive >= TRIES
                ? MutantTestResult.State.INCONCLUSIVE
                : inARow > 0 ? MutantTestResult.State.NEEDS_REPEAT : MutantTestResult.State.OPEN;
    }

    TestResult result() {
        TestResult.Kind kind = kind();
        Optional<Cost> cost = passes.stream()
                .limit(BASELINE_RUNS)
                .map(pass -> Cost.of(pass.usage()))
                .reduce(Cost::max);
        Counts counts = passes.isEmpty() ? Counts.NONE : new Counts(failures.size(), runs.size());
        Reliability reliability = new Reliability(
                counts,
                Reliability.MIN_FAILURES,
                kind == TestResult.Kind.USABLE ? concurrencyLimit : Reliability.UNLIMITED_CONCURRENCY,
                0,
                false);
        return new TestResult(number, listed, List.of(), kind, cost, observations, List.copyOf(runs), reliability);
    }
}
