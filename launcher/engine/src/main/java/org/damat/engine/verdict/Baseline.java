package org.damat.engine.verdict;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.ListedTest;
import org.damat.engine.result.TestResult.Kind;

/** The baselines of all tests, and whether together they can evaluate mutants. */
public final class Baseline {
    private final List<ListedTest> listedTests;
    private final List<Integer> order;
    private final boolean requiresSamples;
    private final List<TestBaseline> tests = new ArrayList<>();
    private final Set<TestBaseline> unproven = new LinkedHashSet<>();
    private final Set<TestBaseline> failing = new LinkedHashSet<>();
    private final Map<Integer, BitSet> testsByModel = new HashMap<>();
    private final BitSet unprovenIndexes = new BitSet();
    private final BitSet brokenTests = new BitSet();
    private final BitSet skippedTests = new BitSet();
    private final BitSet unsampledTests = new BitSet();
    private final TestOrder testOrder = new TestOrder();

    /** {@code order} holds the indexes of the tests in the order in which their baselines run. */
    Baseline(List<ListedTest> listedTests, List<Integer> order, boolean requiresSamples) {
        this.listedTests = listedTests;
        this.order = order;
        this.requiresSamples = requiresSamples;
        restart();
    }

    /** Forgets all executions. A test that was broken goes first, because it is the likeliest to fail again. */
    void restart() {
        List<Integer> brokenFirst =
                Stream.concat(brokenTests.stream().boxed(), order.stream()).toList();
        tests.clear();
        IntStream.range(0, listedTests.size())
                .forEach(index -> tests.add(new TestBaseline(index, listedTests.get(index), List.of())));
        unproven.clear();
        failing.clear();
        testsByModel.clear();
        testOrder.clear();
        brokenFirst.forEach(index -> classify(tests.get(index)));
    }

    /** Restarts the baseline of each test that has got prerequisites. */
    void add(Entry.Dependencies dependencies) {
        testOrder.add(dependencies);
        dependencies.prerequisites().forEach((index, prerequisites) -> {
            TestBaseline alone = tests.set(index, new TestBaseline(index, listedTests.get(index), prerequisites));
            unproven.remove(alone);
            failing.remove(alone);
        });
        order.forEach(index -> classify(tests.get(index)));
    }

    /** Returns whether the probes observed something new. */
    boolean add(Execution execution, boolean startedClean) {
        TestBaseline test = tests.get(execution.test());
        if (execution.passed()) {
            test.getStreak().addPass(execution);
        }
        boolean isNew = execution.unmutated() && test.add(execution, startedClean);
        if (isNew) {
            test.getObservations()
                    .all()
                    .calls()
                    .keySet()
                    .forEach(model -> testsByModel
                            .computeIfAbsent(model, _ -> new BitSet())
                            .set(test.getIndex()));
        }
        if (execution.wroteFiles()) {
            testOrder.addWriter(execution.test(), execution.reachedAProbe());
        }
        classify(test);
        return isNew;
    }

    void resume(boolean observeAgain) {
        for (int index : order) {
            tests.get(index).resume(observeAgain);
            classify(tests.get(index));
        }
    }

    private void classify(TestBaseline test) {
        Kind kind = test.getKind();
        int index = test.getIndex();
        if (kind != Kind.DOWN) {
            boolean isUnproven = kind == Kind.UNPROVEN || kind == Kind.BROKEN;
            setMembership(unproven, test, isUnproven);
            unprovenIndexes.set(index, kind == Kind.UNPROVEN);
        }
        setMembership(failing, test, kind != Kind.SKIPPED && test.getStreak().getLength() > 0);
        brokenTests.set(index, kind == Kind.BROKEN);
        skippedTests.set(index, kind == Kind.SKIPPED);
        unsampledTests.set(index, requiresSamples && kind != Kind.SKIPPED && !test.isSampled() && !isSubsumed(index));
    }

    private static void setMembership(Set<TestBaseline> set, TestBaseline test, boolean isMember) {
        if (isMember) {
            set.add(test);
        } else {
            set.remove(test);
        }
    }

    public TestBaseline getTest(int index) {
        return tests.get(index);
    }

    public List<TestBaseline> getTests() {
        return Collections.unmodifiableList(tests);
    }

    /** Returns the tests whose baseline has not passed, in the order in which to run them. */
    public Set<TestBaseline> getUnprovenTests() {
        return Collections.unmodifiableSet(unproven);
    }

    /** Returns the tests whose last unmutated execution did not pass. */
    public Set<TestBaseline> getFailingTests() {
        return Collections.unmodifiableSet(failing);
    }

    /** Whether some test is failing in a way that chance seldom explains. */
    public boolean hasSuspendedTest() {
        return failing.stream().anyMatch(test -> test.getStreak().isSuspended());
    }

    public boolean hasDownTest() {
        return failing.stream().anyMatch(test -> test.getKind() == Kind.DOWN);
    }

    public boolean hasPassed() {
        return unproven.isEmpty() && !testsByModel.isEmpty();
    }

    /** A test that fails alone is not broken yet while it may need the files of an earlier test. */
    public boolean hasFailed() {
        int firstBroken = brokenTests.nextSetBit(0);
        if (firstBroken < 0) {
            return unproven.isEmpty() && testsByModel.isEmpty() && !needsDependencyAnalysis();
        }
        return !testOrder.mayHavePrerequisites(firstBroken, unprovenIndexes);
    }

    /** Whether it is still unknown which tests read the files of earlier tests. */
    public boolean needsDependencyAnalysis() {
        return testOrder.needsAnalysis(tests.size() - 1, Math.max(brokenTests.length(), skippedTests.length()) - 1);
    }

    /** Whether every test has passed, been skipped or failed for good. */
    public boolean isSettled() {
        return unprovenIndexes.isEmpty();
    }

    public Optional<Entry.Dependencies> getDependencies() {
        return testOrder.getDependencies();
    }

    /** Whether mutants need not run with {@code test} alone, because it runs as a prerequisite of a later test. */
    boolean isSubsumed(int test) {
        return testOrder.isSubsumed(test);
    }

    /** The caller must not change the result. */
    BitSet getTestsReaching(int model) {
        return testsByModel.getOrDefault(model, new BitSet());
    }

    /** Returns a new set of the tests that cannot rule out a mutant yet. */
    public BitSet getUnsampledTests() {
        return (BitSet) unsampledTests.clone();
    }

    boolean isUnsampled(int test) {
        return unsampledTests.get(test);
    }
}
