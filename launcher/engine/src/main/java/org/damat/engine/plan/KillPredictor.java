package org.damat.engine.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Execution;
import org.damat.engine.verdict.TestBaseline;
import org.damat.faults.model.FaultTable;

/** Estimates how likely each test is to kill a mutant, from the first attempts of other mutants of its item and model. */
final class KillPredictor {
    /** One mutant of the same item counts five times as much as the estimate for the model. */
    private static final double MODEL_WEIGHT = 0.2;

    /** This many recent killers are remembered for each item and each model. */
    private static final int MAX_KILLER_COUNT = 16;

    /** The outcomes of the first attempts in one item or model, by test. */
    private static final class Outcomes {
        private final Map<Integer, Counts> byTest = new HashMap<>();
        private final SequencedSet<Integer> killers = new LinkedHashSet<>();

        void add(int test, boolean killed) {
            byTest.merge(test, new Counts(killed ? 1 : 0, 1), Counts::plus);
            if (killed) {
                killers.addFirst(test);
            }
            if (killers.size() > MAX_KILLER_COUNT) {
                killers.removeLast();
            }
        }

        /** Returns the kill rate of {@code test}, with {@code prior} counting as {@code priorWeight} further attempts. */
        double estimateKillRate(int test, double prior, double priorWeight) {
            Counts counts = byTest.getOrDefault(test, Counts.NONE);
            return (counts.failures() + priorWeight * prior) / (counts.runs() + priorWeight);
        }
    }

    private final FaultTable table;
    private final Map<Integer, Integer> previousKillers;
    private final List<Execution> firstAttempts;
    private final Map<Integer, Outcomes> byItem = new HashMap<>();
    private final Map<Integer, Outcomes> byModel = new HashMap<>();
    private int learnedCount;

    /** {@code previousKillers} maps a mutant to its killer in an earlier run. {@code firstAttempts} may grow. */
    KillPredictor(FaultTable table, Map<Integer, Integer> previousKillers, List<Execution> firstAttempts) {
        this.table = table;
        this.previousKillers = previousKillers;
        this.firstAttempts = firstAttempts;
        previousKillers.forEach((mutant, test) -> add(mutant, test, true));
    }

    void learnNewAttempts() {
        for (; learnedCount < firstAttempts.size(); learnedCount++) {
            Execution attempt = firstAttempts.get(learnedCount);
            add(attempt.mutant(), attempt.test(), !attempt.survived());
        }
    }

    private void add(int mutant, int test, boolean killed) {
        getItemOutcomes(mutant).add(test, killed);
        getModelOutcomes(mutant).add(test, killed);
    }

    private Outcomes getItemOutcomes(int mutant) {
        return byItem.computeIfAbsent(getItem(mutant), _ -> new Outcomes());
    }

    private Outcomes getModelOutcomes(int mutant) {
        return byModel.computeIfAbsent(table.modelOf(table.mutants().get(mutant)), _ -> new Outcomes());
    }

    int getItem(int mutant) {
        return table.itemOf(table.mutants().get(mutant));
    }

    /** Returns a bounded number of tests that have killed {@code mutant} before, or other mutants of its item or model. */
    List<Integer> getKillers(int mutant) {
        List<Integer> killers = new ArrayList<>(getItemOutcomes(mutant).killers);
        killers.addAll(getModelOutcomes(mutant).killers);
        Optional.ofNullable(previousKillers.get(mutant)).ifPresent(killers::add);
        return killers;
    }

    boolean isPreviousKiller(int mutant, int test) {
        return previousKillers.getOrDefault(mutant, -1) == test;
    }

    /** Before anything is learned, a test that sends more messages of a model is more likely to check them. */
    double estimateKillProbability(int mutant, TestBaseline test) {
        double callCount = (double)
                test.getObservations().calls(table.modelOf(table.mutants().get(mutant)));
        double modelRate =
                getModelOutcomes(mutant).estimateKillRate(test.getIndex(), 0.5 * callCount / (callCount + 4), 1);
        return getItemOutcomes(mutant).estimateKillRate(test.getIndex(), modelRate, MODEL_WEIGHT);
    }

    /** Whether {@code test} has killed more than half of the mutants of the same item that it has run with. */
    boolean isLikelyKiller(int mutant, int test) {
        return getItemOutcomes(mutant).byTest.getOrDefault(test, Counts.NONE).rate() > 0.5;
    }
}
