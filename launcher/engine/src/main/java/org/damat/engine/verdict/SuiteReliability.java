package org.damat.engine.verdict;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Execution;

/** Updates the reliability of each test, and reports the tests whose kill criteria have changed. */
public final class SuiteReliability {
    private final int shardCount;
    private final boolean isFormat2;
    private final Map<Integer, TestReliability> tests = new HashMap<>();
    private final Map<Integer, KillCriteria> criteriaByTest = new HashMap<>();
    private final BitSet changedTests = new BitSet();

    /** Only the results of these tests depend on the required failure count. */
    private final BitSet testsWithFailures = new BitSet();

    private Counts totalCounts = Counts.NONE;
    private KillThreshold threshold = new KillThreshold(0, 0);

    /** With {@code isFormat2}, a skip after a pass is a flaky failure, and a failure rate below 1% counts as none. */
    SuiteReliability(int shardCount, boolean isFormat2) {
        this.isFormat2 = isFormat2;
        this.shardCount = shardCount;
    }

    public TestReliability getTest(int test) {
        return tests.computeIfAbsent(test, _ -> new TestReliability(shardCount, () -> threshold));
    }

    /** Records {@code execution}, which must already be in {@code history}. */
    void add(Execution execution, ExecutionHistory history) {
        List<Execution> flakyFailures = execution.unmutated()
                ? Stream.of(execution).filter(this::isFailure).toList()
                : findRefutedFailures(
                        history.getExecutions(execution.mutant(), execution.test(), execution.nullMutant()));
        update(execution.test(), reliability -> {
            if (execution.passed()) {
                reliability.addPass(execution, history.followsFailure(execution));
            }
            flakyFailures.forEach(failure -> reliability.addFlakyFailure(failure, history.followsFailure(failure)));
        });
        if (!execution.passed()) {
            testsWithFailures.set(execution.test());
        }
    }

    private boolean isFailure(Execution unmutated) {
        return unmutated.skipped() ? isFormat2 && getTest(unmutated.test()).getLastPassId() > 0 : !unmutated.passed();
    }

    private static List<Execution> findRefutedFailures(List<Execution> executions) {
        return executions.stream()
                .filter(failure -> failure.outcome().result().isFailure()
                        && !failure.usage().contended())
                .filter(failure -> executions.stream().anyMatch(pass -> refutes(pass, failure)))
                .toList();
    }

    /**
     * Two kinds of pass do not show that a failure was flaky. A slow pass shows only that the soft timeout was too short.
     * Under a far higher concurrency, tests that share a resource may hide the mutant.
     */
    private static boolean refutes(Execution pass, Execution failure) {
        boolean isSlowPass = failure.hitSoftTimeout()
                && pass.usage().millis() >= failure.outcome().number() / 2;
        return pass.passed()
                && (pass.applied() || !failure.applied())
                && !isSlowPass
                && pass.usage().concurrency() < 2 * failure.usage().concurrency();
    }

    void replaceCounts(int test, Counts counts) {
        update(test, reliability -> reliability.replaceCounts(counts));
    }

    private void update(int test, Consumer<TestReliability> change) {
        totalCounts = totalCounts.minus(getTest(test).getCounts());
        change.accept(getTest(test));
        totalCounts = totalCounts.plus(getTest(test).getCounts());
        changedTests.set(test);
    }

    void removeTest(int test) {
        totalCounts = totalCounts.minus(getTest(test).getCounts());
        tests.remove(test);
        criteriaByTest.remove(test);
    }

    void setSurvivorCount(int survivorCount) {
        int minPercent = totalCounts.failures() > 0 && !isFormat2 ? 1 : 0;
        KillThreshold current =
                new KillThreshold(survivorCount, Math.max(minPercent, (int) (100 * totalCounts.rate())));
        if (!current.equals(threshold)) {
            threshold = current;
            changedTests.or(testsWithFailures);
        }
    }

    /** Returns the criteria of {@code test} as of the last {@link #refreshCriteria}. */
    KillCriteria getCriteria(int test) {
        return criteriaByTest.computeIfAbsent(test, _ -> getTest(test).getCriteria());
    }

    /** Calls {@code listener} with each test whose criteria have changed, and with its previous criteria. */
    void refreshCriteria(BiConsumer<Integer, KillCriteria> listener) {
        for (int test = changedTests.nextSetBit(0); test >= 0; test = changedTests.nextSetBit(test + 1)) {
            KillCriteria previous = criteriaByTest.remove(test);
            if (previous != null && !previous.equals(getCriteria(test))) {
                listener.accept(test, previous);
            }
        }
        changedTests.clear();
    }
}
