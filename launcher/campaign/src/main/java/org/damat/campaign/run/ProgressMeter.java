package org.damat.campaign.run;

import java.time.Duration;
import java.util.BitSet;
import java.util.Optional;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.plan.Forecast;
import org.damat.engine.verdict.Baseline;
import org.damat.engine.verdict.BuildResults;
import org.damat.engine.verdict.TestBaseline;
import org.damat.engine.verdict.VerdictCache;

/** Reports how far a run is, and what it is waiting for. */
final class ProgressMeter {
    private static final double CONCURRENCY_DECAY = 0.999;

    private final Progress progress;
    private final Started.Rules rules;
    private final Baseline baseline;
    private final VerdictCache verdicts;
    private final BuildResults builds;
    private final int mutantCount;
    private final BitSet announcedWaits = new BitSet();
    private double typicalConcurrency;
    private long totalMillis;
    private int executionCount;

    ProgressMeter(
            Progress progress,
            Started.Rules rules,
            Baseline baseline,
            VerdictCache verdicts,
            BuildResults builds,
            int mutantCount) {
        this.progress = progress;
        this.rules = rules;
        this.baseline = baseline;
        this.verdicts = verdicts;
        this.builds = builds;
        this.mutantCount = mutantCount;
    }

    void add(Execution execution) {
        totalMillis += execution.usage().millis();
        executionCount++;
        TestBaseline test = baseline.getTest(execution.test());
        if (test.isWaitedFor() && !announcedWaits.get(test.getIndex())) {
            progress.waitsFor(
                    test.getListed().name(), test.getExecutions().getLast().outcome());
        }
        announcedWaits.set(test.getIndex(), test.isWaitedFor());
    }

    void report(boolean isBuilt, int runningCount) {
        int unprovenCount = baseline.getUnprovenTests().size();
        if (unprovenCount > 0) {
            int testCount = baseline.getTests().size();
            Progress.Phase phase = isBuilt ? Progress.Phase.BASELINE : Progress.Phase.BUILD;
            progress.advanced(
                    new Progress.State(phase, testCount - unprovenCount, testCount, runningCount, Optional::empty));
            return;
        }
        // Fewer jobs run towards the end because little work is left. That does not make the remaining jobs slower.
        typicalConcurrency = Math.max(runningCount, typicalConcurrency * CONCURRENCY_DECAY);
        int decidedCount = mutantCount - verdicts.refresh().count(Status.PENDING);
        progress.advanced(new Progress.State(
                Progress.Phase.MUTANTS, decidedCount, mutantCount, runningCount, this::estimateTimeLeft));
    }

    private Optional<Duration> estimateTimeLeft() {
        long buildMillis =
                rules.perMutant() ? builds.getLast().map(Entry.Built::millis).orElse(0L) : 0;
        return executionCount == 0
                ? Optional.empty()
                : Optional.of(Forecast.estimateTimeLeft(
                        verdicts,
                        rules.matrix(),
                        (double) totalMillis / executionCount,
                        buildMillis,
                        typicalConcurrency));
    }
}
