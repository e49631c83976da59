package org.damat.bench;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.Heuristic;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.Simulation;
import org.damat.engine.plan.UnreliableSuite;

/** Prints how much longer simulated runs take with one of the planner's heuristics disabled. */
public final class Heuristics {
    private interface TestsOfEqualDuration extends Simulation.Tests {
        long millis();

        long cpuMillis();

        @Override
        default long getMillis(int test) {
            return millis();
        }

        @Override
        default long getCpuMillis(int test) {
            return cpuMillis();
        }
    }

    /** Like bench/suite.c: each test reaches one model in {@code stride}, and some test checks seven of a model's ten items. */
    private record Generated(int modelCount, int rowCount, int testCount, int stride, long millis, long cpuMillis)
            implements TestsOfEqualDuration {
        @Override
        public TestOutcome.Cause getOutcome(int mutant, Job.Run run, Simulation.Conditions conditions) {
            int item = mutant / rowCount % 10;
            int model = mutant / rowCount / 10;
            return failIf(mutant >= 0
                    && item < 7
                    && (3 * item + model) % (testCount / stride) == run.test() / stride
                    && reaches(run.test(), model));
        }

        @Override
        public boolean reaches(int test, int model) {
            return model % stride == test % stride;
        }

        long simulate(Set<Heuristic> heuristics) {
            return measure(Simulation.createStart(modelCount, 10, rowCount, testCount), this, heuristics);
        }
    }

    /** Like bench/real. */
    private record Real(long millis, long cpuMillis, SplittableRandom random) implements TestsOfEqualDuration {
        @Override
        public TestOutcome.Cause getOutcome(int mutant, Job.Run run, Simulation.Conditions conditions) {
            int item = mutant / 4;
            return failIf(random.nextInt(50) == 0 || (mutant >= 0 && (item < 5 || item == 5 + run.test() * 3 % 5)));
        }
    }

    /** Every test kills every mutant, or none. */
    private record Uniform(long millis, long cpuMillis, boolean kills) implements TestsOfEqualDuration {
        @Override
        public TestOutcome.Cause getOutcome(int mutant, Job.Run run, Simulation.Conditions conditions) {
            return failIf(kills && mutant >= 0);
        }
    }

    private Heuristics() {}

    private static TestOutcome.Cause failIf(boolean fails) {
        return fails ? TestOutcome.Cause.EXIT_STATUS : TestOutcome.Cause.PASSED;
    }

    private static long measure(Started started, Simulation.Tests tests, Set<Heuristic> heuristics) {
        Simulation simulation = new Simulation(Simulation.createState(started), 0, tests).with(heuristics);
        simulation.runWithAutomaticCapacity();
        return simulation.getElapsedMillis();
    }

    /** The argument is the number of seeds for each random suite. */
    public static void main(String[] arguments) {
        int seedCount = Integer.parseInt(arguments[0]);
        Function<LongUnaryOperator, Long> mean =
                run -> LongStream.range(0, seedCount).parallel().map(run).sum() / seedCount;
        Map<String, Function<Set<Heuristic>, Long>> suites = new LinkedHashMap<>();
        suites.put(
                "real",
                enabled -> mean.apply(seed -> measure(
                        Simulation.createStart(1, 11, 4, 5).forShare(Share.of(1, 1, 0, Collections.nCopies(42, 1))),
                        new Real(3_295, 295, new SplittableRandom(seed)),
                        enabled)));
        suites.put("sleeping", new Generated(2, 2, 5, 1, 3_010, 10)::simulate);
        suites.put("busy", new Generated(2, 2, 5, 1, 510, 510)::simulate);
        suites.put("many", new Generated(20, 10, 100, 4, 5, 5)::simulate);
        suites.put("wide", new Generated(1, 10, 20, 1, 3_100, 100)::simulate);
        suites.put(
                "one survivor",
                enabled -> measure(Simulation.createStart(1, 1, 1, 20), new Uniform(3_010, 10, false), enabled));
        suites.put(
                "all killed",
                enabled -> measure(Simulation.createStart(1, 10, 4, 1), new Uniform(510, 510, true), enabled));
        for (UnreliableSuite kind :
                List.of(UnreliableSuite.NONE, UnreliableSuite.FLAKY_10_PERCENT, UnreliableSuite.CONCURRENCY)) {
            suites.put(
                    kind.name(),
                    enabled -> mean.apply(seed ->
                            kind.simulate(seed, true, enabled).simulation().getElapsedMillis()));
        }
        suites.put(
                "unsandboxed",
                enabled -> mean.apply(seed -> UnreliableSuite.NONE
                        .simulate(seed, false, enabled)
                        .simulation()
                        .getElapsedMillis()));

        System.out.printf("SIMULATED: the time without one heuristic, against the time with all%n%-22s", "");
        suites.keySet().forEach(name -> System.out.printf(" %11.11s", name));
        List<Long> withAll = suites.values().stream()
                .map(suite -> suite.apply(EnumSet.allOf(Heuristic.class)))
                .toList();
        System.out.printf("%n%-22s", "seconds with all");
        withAll.forEach(millis -> System.out.printf(" %11.1f", millis / 1000.0));
        for (Heuristic disabled : Heuristic.values()) {
            System.out.printf("%n%-22s", disabled);
            Iterator<Long> reference = withAll.iterator();
            Set<Heuristic> others = EnumSet.complementOf(EnumSet.of(disabled));
            suites.values()
                    .forEach(suite -> System.out.printf(" %11.2f", (double) suite.apply(others) / reference.next()));
        }
        System.out.println();
    }
}
