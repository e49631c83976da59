package org.damat.engine.plan;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A suite drawn from a seed, whose true verdicts are known. It has 4 to 120 mutants and 1 to 8 tests of 20 ms to 5 s. Between
 * a fifth and all of its items are checked, each by one test or by about half of them, and a check misses one mutant in ten.
 */
public final class RandomSuite {
    public final int items;
    public final int rows;
    public final int tests;
    public final int jobs;
    private final long[] millis;
    private final boolean[][] kills;

    public RandomSuite(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        items = random.nextInt(4, 31);
        rows = random.nextInt(1, 5);
        tests = random.nextInt(1, 9);
        jobs = 1 << random.nextInt(1, 7);
        millis = random.doubles(tests)
                .mapToLong(share -> (long) (20 * Math.pow(250, share)))
                .toArray();
        kills = new boolean[items * rows][tests];
        double checked = random.nextDouble(0.2, 1);
        for (int item = 0; item < items; item++) {
            boolean isChecked = random.nextDouble() < checked;
            boolean byMany = random.nextBoolean();
            int one = random.nextInt(tests);
            for (int test = 0; test < tests; test++) {
                boolean checks = isChecked && (test == one || (byMany && random.nextBoolean()));
                for (int row = 0; row < rows; row++) {
                    kills[item * rows + row][test] = checks && random.nextInt(10) > 0;
                }
            }
        }
    }

    public long millis(int test) {
        return millis[test];
    }

    public boolean kills(int mutant, int test) {
        return mutant >= 0 && kills[mutant][test];
    }

    public boolean isKilled(int mutant) {
        return IntStream.range(0, tests).anyMatch(test -> kills(mutant, test));
    }
}
