package org.damat.bench;

import java.util.SplittableRandom;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.Simulation;

/**
 * Tests whose times are spread evenly, on a log scale, from 5 seconds to 2 hours. Each reaches a share of the models.
 * Seven items in ten are checked, by a third of the tests that reach them, and a check misses one mutant in ten.
 */
record MadeUpSuite(int items, int rows, int oneModelIn) implements Simulation.Tests {
    private static final double SHORTEST_MILLIS = 5_000;
    private static final double LONGEST_MILLIS = 7_200_000;

    private static double chance(int subject, int one, int other) {
        return new SplittableRandom(((long) subject << 56) + ((long) one << 24) + other).nextDouble();
    }

    @Override
    public TestOutcome.Cause getOutcome(int mutant, Job.Run run, Simulation.Conditions conditions) {
        int item = mutant / rows;
        boolean kills = mutant >= 0
                && chance(1, item, 0) < 0.7
                && chance(2, item, run.test()) < 1 / 3.0
                && chance(3, mutant, 0) < 0.9;
        return kills ? TestOutcome.Cause.EXIT_STATUS : TestOutcome.Cause.PASSED;
    }

    @Override
    public long getMillis(int test) {
        return (long) (SHORTEST_MILLIS * Math.pow(LONGEST_MILLIS / SHORTEST_MILLIS, chance(4, test, 0)));
    }

    @Override
    public boolean reaches(int test, int model) {
        return chance(5, test, model) < 1.0 / oneModelIn;
    }
}
