package org.damat.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.damat.engine.journal.Started;
import org.damat.engine.result.Cost;
import org.damat.engine.verdict.Baseline;
import org.damat.engine.verdict.TestBaseline;
import org.damat.probes.record.Identity;

/** Picks the test that is expected to kill a mutant soonest. It compares a bounded number of tests. */
final class TestRanking {
    /** Besides the known killers, this many open tests are compared: the quickest ones. */
    private static final int MAX_CANDIDATE_COUNT = 32;

    private final Started.Rules rules;
    private final Baseline baseline;
    private final KillPredictor predictor;
    private final Set<Heuristic> heuristics;
    private int[] testsByDuration = {};

    TestRanking(Started.Rules rules, Baseline baseline, KillPredictor predictor, Set<Heuristic> heuristics) {
        this.rules = rules;
        this.baseline = baseline;
        this.predictor = predictor;
        this.heuristics = heuristics;
    }

    /** {@code attemptsOnItem} are the running attempts of the mutant's item. */
    Optional<TestBaseline> findBestTest(
            int mutant, BitSet openTests, IntPredicate canStart, List<Job.Run> attemptsOnItem) {
        List<Integer> candidates = new ArrayList<>();
        for (int test : getTestsByDuration()) {
            if (openTests.get(test)
                    && canStart.test(test)
                    && candidates.add(test)
                    && candidates.size() == MAX_CANDIDATE_COUNT) {
                predictor.getKillers(mutant).stream()
                        .filter(killer -> openTests.get(killer) && canStart.test(killer))
                        .forEach(candidates::add);
                break;
            }
        }
        TestBaseline best = null;
        double bestScore = -1;
        for (int test : candidates) {
            double score = getScore(mutant, baseline.getTest(test), attemptsOnItem);
            if (score > bestScore) {
                best = baseline.getTest(test);
                bestScore = score;
            }
        }
        return Optional.ofNullable(best);
    }

    private int[] getTestsByDuration() {
        if (testsByDuration.length == 0) {
            testsByDuration = baseline.getTests().stream()
                    .sorted(Comparator.comparingLong(test -> rules.shuffle()
                            ? drawRandomValue(Identity.UNMUTATED, test)
                            : test.getCost().map(Cost::millis).orElse(0L)))
                    .mapToInt(TestBaseline::getIndex)
                    .toArray();
        }
        return testsByDuration;
    }

    private int drawRandomValue(int mutant, TestBaseline test) {
        return new SplittableRandom(
                        Objects.hash(rules.seed(), mutant, test.getListed().name()))
                .nextInt(Integer.MAX_VALUE);
    }

    /** Returns the probability of a kill for each millisecond. */
    private double getScore(int mutant, TestBaseline test, List<Job.Run> attemptsOnItem) {
        if (rules.shuffle()) {
            return drawRandomValue(mutant, test);
        }
        if (predictor.isPreviousKiller(mutant, test.getIndex())) {
            return Double.MAX_VALUE;
        }
        double probability =
                heuristics.contains(Heuristic.KILL_PREDICTION) ? predictor.estimateKillProbability(mutant, test) : 1;
        // While the killer of an item is unknown, its mutants search with different tests.
        int searchCount = 0;
        if (heuristics.contains(Heuristic.SEARCH_SPREAD) && !predictor.isLikelyKiller(mutant, test.getIndex())) {
            for (Job.Run attempt : attemptsOnItem) {
                searchCount += attempt.test() == test.getIndex() ? 1 : 0;
            }
        }
        return probability / (double) (test.getCost().orElseThrow().millis() + 1) / (1 + 9 * searchCount);
    }
}
