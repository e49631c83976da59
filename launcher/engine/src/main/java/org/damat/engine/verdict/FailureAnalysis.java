package org.damat.engine.verdict;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.Reliability;
import org.damat.engine.verdict.KillCriteria.Outage;

/**
 * Attributes the failures of one test that no mutant caused to an outage, to concurrency or to state pollution. The
 * remainder gives the test's flaky failure rate.
 */
final class FailureAnalysis {
    /** Even at a failure rate of 30%, chance gives this many consecutive failures only once in 400 executions. */
    private static final int MIN_OUTAGE_FAILURE_COUNT = 5;

    /** A test with more than one outage in this many passes is flaky instead. */
    private static final int PASSES_PER_OUTAGE = 50;

    /**
     * @param flaky the executions that no cause explains
     * @param aboveLimit the executions above {@code concurrencyLimit}
     * @param isPolluted whether the test fails far more often directly after a failure
     */
    record Causes(Counts flaky, int concurrencyLimit, Counts aboveLimit, List<Outage> outages, boolean isPolluted) {
        /** Returns the log-likelihood of all executions under one failure rate on each side of the limit. */
        double getLogLikelihood() {
            return Stream.of(flaky, aboveLimit)
                    .filter(side -> side.failures() > 0 && side.failures() < side.runs())
                    .mapToDouble(side -> side.failures() * Math.log(side.rate())
                            + (side.runs() - side.failures()) * Math.log(1 - side.rate()))
                    .sum();
        }
    }

    private record Failure(Execution execution, boolean followsFailure) {}

    /** Counts executions by concurrency level. Level n holds the concurrencies above 2^(n-1), up to 2^n. */
    private static final class Histogram {
        private final NavigableMap<Integer, Counts> byLevel = new TreeMap<>();
        private Counts afterFailure = Counts.NONE;

        void add(Execution execution, boolean followsFailure) {
            Counts counts = new Counts(execution.passed() ? 0 : 1, 1);
            int level = Integer.SIZE
                    - Integer.numberOfLeadingZeros(execution.usage().concurrency() - 1);
            byLevel.merge(level, counts, Counts::plus);
            afterFailure = followsFailure ? afterFailure.plus(counts) : afterFailure;
        }

        Counts sumUpTo(int level) {
            return byLevel.headMap(level, true).values().stream().reduce(Counts.NONE, Counts::plus);
        }
    }

    private final PassHistory passes;
    private final Histogram passHistogram = new Histogram();
    private final NavigableMap<Integer, Failure> failuresById = new TreeMap<>();
    private Histogram failureHistogram = new Histogram();
    private List<Outage> outages = List.of();
    private int passCount;
    private boolean isStale;

    FailureAnalysis(PassHistory passes) {
        this.passes = passes;
    }

    /** Records {@code pass}, which must already be in {@code passes}. */
    void addPass(Execution pass, boolean followsFailure) {
        passHistogram.add(pass, followsFailure);
        passCount++;
        // A pass may end or split a series of failures, raise the proven concurrency, or make outages rare enough.
        isStale |= !failuresById.isEmpty()
                && (passes.getIdBefore(pass.id()) < failuresById.lastKey()
                        || pass.usage().concurrency() == passes.getMaxConcurrency()
                        || passCount % PASSES_PER_OUTAGE == 0);
    }

    /** Records an execution that did not pass for a reason other than a mutant. */
    void addFailure(Execution failure, boolean followsFailure) {
        isStale |= failuresById.put(failure.id(), new Failure(failure, followsFailure)) == null;
    }

    /** Returns the id of the failure that started last, or 0. */
    int getLastFailureId() {
        return failuresById.isEmpty() ? 0 : failuresById.lastKey();
    }

    Causes findCauses() {
        if (isStale) {
            separateOutages();
        }
        Counts total = sumUpTo(Integer.SIZE);
        Causes best = null;
        int maxLevel = failureHistogram.byLevel.isEmpty() ? 0 : failureHistogram.byLevel.lastKey();
        for (int level = maxLevel - 1; level >= 0; level--) {
            Counts below = sumUpTo(level);
            Causes split = new Causes(below, 1 << level, total.minus(below), outages, false);
            if (isCause(split.aboveLimit(), below)
                    && (best == null || split.getLogLikelihood() > best.getLogLikelihood())) {
                best = split;
            }
        }
        if (best != null) {
            return best;
        }
        Counts afterFailure = passHistogram.afterFailure.plus(failureHistogram.afterFailure);
        boolean isPolluted = isCause(afterFailure, total.minus(afterFailure));
        Counts flaky = isPolluted ? total.minus(afterFailure) : total;
        return new Causes(flaky, Reliability.UNLIMITED_CONCURRENCY, Counts.NONE, outages, isPolluted);
    }

    private Counts sumUpTo(int level) {
        return passHistogram.sumUpTo(level).plus(failureHistogram.sumUpTo(level));
    }

    /** A condition is the cause of three failures, in a quarter of its executions and at four times the rate without it. */
    private static boolean isCause(Counts withCondition, Counts withoutCondition) {
        return withCondition.failures() >= 3 && withCondition.rate() >= Math.max(0.25, 4 * withoutCondition.rate());
    }

    private void separateOutages() {
        Map<Integer, List<Failure>> seriesByPreviousPass = failuresById.values().stream()
                .collect(groupingBy(
                        failure -> passes.getIdBefore(failure.execution().id()), TreeMap::new, Collectors.toList()));
        List<Outage> found = seriesByPreviousPass.entrySet().stream()
                .filter(series -> isOutage(series.getValue()))
                .map(series -> new Outage(series.getKey(), passes.getIdAfter(series.getKey())))
                .toList();
        outages = found.size() <= 1 + passCount / PASSES_PER_OUTAGE ? found : List.of();
        outages.forEach(outage -> seriesByPreviousPass.remove(outage.previousPassId()));
        failureHistogram = new Histogram();
        seriesByPreviousPass.values().stream()
                .flatMap(List::stream)
                .filter(failure -> failure.execution().outcome().result() != TestOutcome.Result.INCONCLUSIVE)
                .forEach(failure -> failureHistogram.add(failure.execution(), failure.followsFailure()));
        isStale = false;
    }

    /** If the whole series ran under a concurrency that the test has never passed under, that is the likelier cause. */
    private boolean isOutage(List<Failure> series) {
        return series.size() >= MIN_OUTAGE_FAILURE_COUNT
                && series.stream()
                        .anyMatch(failure -> failure.execution().usage().concurrency() <= passes.getMaxConcurrency());
    }
}
