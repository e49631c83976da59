package org.damat.engine.verdict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.ListedTest;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.Cost;
import org.damat.engine.result.Observations;
import org.damat.engine.result.Reliability;
import org.damat.engine.result.TestResult;
import org.damat.probes.record.Observation;

/** What the unmutated executions of one test show: whether it can pass, what it costs, and what its probes observe. */
public final class TestBaseline {
    private static final int REQUIRED_PASS_COUNT = 2;

    /** A test with a failure rate of 30% has such a streak once in 15,000 executions. */
    private static final int BROKEN_STREAK_LENGTH = 8;

    /** The backoff delays up to this streak length add up to half a minute. */
    private static final int DOWN_STREAK_LENGTH = 12;

    private static final int BROKEN_HANG_COUNT = 2;

    /** A test that passes, but never twice in a row in this many executions, pollutes its own state. */
    private static final int MAX_EXECUTION_COUNT = 30;

    /** This many samples all miss a value that the test sends in half of its executions once in 1,024 times. */
    private static final int REQUIRED_SAMPLE_COUNT = 10;

    /** Samples must span this time, or data that is seeded by the clock would look constant. */
    private static final long MIN_SAMPLE_SPAN_MILLIS = 1_100;

    /** For a slower test, one execution with a mutant may replace the samples. */
    private static final long MAX_QUICK_MILLIS = 2_000;

    private final int index;
    private final ListedTest listed;
    private final List<Integer> prerequisites;
    private final FailureStreak streak = new FailureStreak();
    private final List<Execution> executions = new ArrayList<>();
    private Observations observations = Observations.NONE;
    private Optional<Cost> cost = Optional.empty();
    private int missingPassCount = REQUIRED_PASS_COUNT;
    private boolean hasPassedCleanly;
    private boolean hasWrongBinary;
    private int skipCount;
    private int hangCount;
    private int executionCountSinceResume;
    private int sampleCount;
    private long firstSampleTime;
    private boolean hasSampleSpan;

    TestBaseline(int index, ListedTest listed, List<Integer> prerequisites) {
        this.index = index;
        this.listed = listed;
        this.prerequisites = prerequisites;
    }

    /** Returns whether the probes observed something new. */
    boolean add(Execution execution, boolean startedClean) {
        executions.add(execution);
        executionCountSinceResume++;
        if (execution.passed()) {
            return addPass(execution, startedClean);
        }
        // A test that has passed and then keeps skipping cannot confirm anything, like one that keeps failing.
        if (execution.skipped() && cost.isEmpty()) {
            skipCount++;
        } else {
            streak.addFailure(execution);
        }
        hangCount += execution.outcome().cause() == TestOutcome.Cause.HANG_LIMIT ? 1 : 0;
        hasWrongBinary |= execution.outcome().result() == TestOutcome.Result.WRONG_BINARY;
        return false;
    }

    private boolean addPass(Execution pass, boolean startedClean) {
        if (missingPassCount > 0) {
            Cost used = Cost.of(pass.usage());
            cost = Optional.of(cost.map(used::max).orElse(used));
            missingPassCount--;
        }
        hasPassedCleanly |= startedClean;
        firstSampleTime = sampleCount++ == 0 ? pass.usage().at() : firstSampleTime;
        hasSampleSpan |= isOutsideSampleSpan(pass.usage().at());
        Observation observation = pass.observation();
        if (observation == null) {
            return false;
        }
        boolean isNew = observations.isNew(observation);
        observations = observations.and(observation);
        return isNew;
    }

    /** Forgets recent failures, whose cause may have been fixed. With {@code observeAgain}, the baseline is repeated. */
    void resume(boolean observeAgain) {
        streak.clear();
        hangCount = 0;
        executionCountSinceResume = 0;
        if (observeAgain && cost.isPresent()) {
            missingPassCount = REQUIRED_PASS_COUNT;
            sampleCount = 0;
            hasSampleSpan = false;
        }
    }

    public TestResult.Kind getKind() {
        boolean isProven = missingPassCount == 0 && hasPassedCleanly;
        if (hasWrongBinary) {
            return TestResult.Kind.BROKEN;
        }
        if (cost.isEmpty() && skipCount >= REQUIRED_PASS_COUNT) {
            return TestResult.Kind.SKIPPED;
        }
        if (streak.hasReached(DOWN_STREAK_LENGTH)) {
            return isProven || streak.isInfrastructureFailure() ? TestResult.Kind.DOWN : TestResult.Kind.BROKEN;
        }
        if (isProven) {
            return TestResult.Kind.USABLE;
        }
        boolean cannotPass = cost.isPresent()
                ? executionCountSinceResume >= MAX_EXECUTION_COUNT
                : !streak.isInfrastructureFailure()
                        && (hangCount >= BROKEN_HANG_COUNT || streak.hasReached(BROKEN_STREAK_LENGTH));
        return cannotPass ? TestResult.Kind.BROKEN : TestResult.Kind.UNPROVEN;
    }

    /** Returns how many baseline executions may run at once. The first two overlap, to expose shared resources. */
    public int getMaxParallelCount() {
        return streak.getLength() == 0 ? Math.max(1, missingPassCount - skipCount) : 1;
    }

    /** Returns the earliest start time of its next execution. A test that has never passed is not waited for. */
    public long getBackoffEnd() {
        return cost.isEmpty() && !streak.isInfrastructureFailure() ? 0 : streak.getBackoffEnd();
    }

    /** Whether it has failed for longer than chance explains, and is still retried. */
    public boolean isWaitedFor() {
        return streak.getLength() >= DOWN_STREAK_LENGTH / 2 && getBackoffEnd() > 0;
    }

    /** Whether enough unmutated executions have been observed to rule out the mutants that none would have applied. */
    boolean isSampled() {
        return sampleCount >= REQUIRED_SAMPLE_COUNT && hasSampleSpan;
    }

    public boolean isQuick() {
        return cost.orElseThrow().uncontendedMillis() <= MAX_QUICK_MILLIS;
    }

    /** Returns how many samples may start at {@code time}. The last one waits until the samples span enough time. */
    public int getMissingSampleCount(long time) {
        int missingCount = REQUIRED_SAMPLE_COUNT - sampleCount;
        if (hasSampleSpan) {
            return missingCount;
        }
        return isOutsideSampleSpan(time) ? Math.max(1, missingCount) : missingCount - 1;
    }

    private boolean isOutsideSampleSpan(long time) {
        return Math.abs(time - firstSampleTime) >= MIN_SAMPLE_SPAN_MILLIS;
    }

    public int getIndex() {
        return index;
    }

    public ListedTest getListed() {
        return listed;
    }

    /** Returns the tests that run before it in each of its executions, in that order. */
    public List<Integer> getPrerequisites() {
        return prerequisites;
    }

    public FailureStreak getStreak() {
        return streak;
    }

    /** Is empty until the test has passed. */
    public Optional<Cost> getCost() {
        return cost;
    }

    public Observations getObservations() {
        return observations;
    }

    public List<Execution> getExecutions() {
        return Collections.unmodifiableList(executions);
    }

    TestResult toResult(Reliability reliability) {
        return new TestResult(
                index, listed, prerequisites, getKind(), cost, observations, List.copyOf(executions), reliability);
    }
}
