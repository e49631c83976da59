package org.damat.engine.verdict;

import java.util.function.Supplier;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Execution;
import org.damat.engine.result.Reliability;

/** Estimates how far the failures of one test can be trusted. */
public final class TestReliability {
    /** A higher concurrency is attempted after this many executions below the limit for each failure above it. */
    private static final int EXECUTIONS_PER_LIMIT_CHECK = 4;

    private final PassHistory passes = new PassHistory();
    private final int shardCount;
    private final Supplier<KillThreshold> suiteThreshold;
    private FailureAnalysis analysis = new FailureAnalysis(passes);
    private FailureAnalysis.Causes causes = analysis.findCauses();
    private Counts importedCounts = Counts.NONE;
    private int survivalCount;

    TestReliability(int shardCount, Supplier<KillThreshold> suiteThreshold) {
        this.shardCount = shardCount;
        this.suiteThreshold = suiteThreshold;
    }

    void addPass(Execution pass, boolean followsFailure) {
        passes.add(pass);
        analysis.addPass(pass, followsFailure);
        survivalCount += pass.applied() ? 1 : 0;
        causes = analysis.findCauses();
    }

    void addFlakyFailure(Execution failure, boolean followsFailure) {
        analysis.addFailure(failure, followsFailure);
        causes = analysis.findCauses();
    }

    /** Replaces this run's counts by those of all shards, which include them. */
    void replaceCounts(Counts counts) {
        importedCounts = counts;
        survivalCount = counts.runs();
        analysis = new FailureAnalysis(passes);
        causes = analysis.findCauses();
    }

    PassHistory getPasses() {
        return passes;
    }

    int getLastFlakyFailureId() {
        return analysis.getLastFailureId();
    }

    public Counts getCounts() {
        return causes.flaky().plus(importedCounts);
    }

    public int getRequiredFailureCount() {
        return predictRequiredFailureCount(0, Integer.MAX_VALUE);
    }

    /** Returns the failure count for a kill after {@code extraPassCount} more passes, with at most that many survivors. */
    public int predictRequiredFailureCount(int extraPassCount, int maxSurvivorCount) {
        KillThreshold suite = suiteThreshold.get();
        Counts counts = getCounts();
        // Failures that seem to have a cause may still be flaky, so at least one is counted.
        boolean hasCause = causes.isPolluted() || getConcurrencyLimit() != Reliability.UNLIMITED_CONCURRENCY;
        int failureCount = Math.max(counts.failures(), hasCause ? 1 : 0);
        // A test can falsely kill only the survivors that it runs with, but it does so in every shard.
        int survivorCount = Math.min(Math.min(suite.survivorCount(), maxSurvivorCount), survivalCount)
                * (failureCount > 0 ? shardCount : 1);
        return new KillThreshold(survivorCount, suite.suiteFailurePercent())
                .getRequiredFailureCount(
                        new Counts(failureCount, Math.max(failureCount, counts.runs()) + extraPassCount));
    }

    public int getConcurrencyLimit() {
        return causes.concurrencyLimit();
    }

    /** Returns the limit for a first attempt. It is doubled now and then, so that a limit that is too low can rise. */
    public int getExploratoryConcurrencyLimit() {
        boolean isCheckDue = getConcurrencyLimit() != Reliability.UNLIMITED_CONCURRENCY
                && causes.flaky().runs()
                        >= EXECUTIONS_PER_LIMIT_CHECK * causes.aboveLimit().failures();
        return isCheckDue ? 2 * getConcurrencyLimit() : getConcurrencyLimit();
    }

    public int getMaxPassedConcurrency() {
        return passes.getMaxConcurrency();
    }

    /** Returns the id of the pass that started last, or 0. */
    public int getLastPassId() {
        return passes.getLastId();
    }

    KillCriteria getCriteria() {
        boolean isFlaky = analysis.getLastFailureId() > 0 || importedCounts.failures() > 0;
        return new KillCriteria(
                getRequiredFailureCount(), getConcurrencyLimit(), getMaxPassedConcurrency(), isFlaky, causes.outages());
    }

    Reliability toResult() {
        return new Reliability(
                getCounts(),
                getRequiredFailureCount(),
                getConcurrencyLimit(),
                causes.outages().size(),
                causes.isPolluted());
    }
}
