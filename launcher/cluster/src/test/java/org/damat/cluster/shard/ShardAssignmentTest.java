package org.damat.cluster.shard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Offset;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.Simulation;
import org.damat.engine.result.RunResult;
import org.damat.engine.verdict.RunState;
import org.damat.engine.verdict.ScriptedRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardAssignmentTest {
    /** Test t takes t + 1 seconds, and alone reaches model t. */
    private static final Simulation.Tests SUITE = new Simulation.Tests() {
        @Override
        public TestOutcome.Cause getOutcome(int mutant, Job.Run run, Simulation.Conditions conditions) {
            return TestOutcome.Cause.PASSED;
        }

        @Override
        public long getMillis(int test) {
            return 1000L * (test + 1);
        }

        @Override
        public boolean reaches(int test, int model) {
            return test == model;
        }
    };

    private static RunResult baseline(int items) {
        Started started = Simulation.createStart(12, items, 1, 12);
        RunState run = Simulation.createState(started.forShare(Share.NO_MUTANT));
        new Simulation(run, 0, SUITE).run(4);
        run.widen();
        return Simulation.getResult(run);
    }

    private static double[] loads(RunResult run, List<Integer> owners) {
        double[] expected = ShardAssignment.expectedMillis(run);
        double[] loads = new double[Collections.max(owners)];
        IntStream.range(0, owners.size()).forEach(id -> loads[owners.get(id) - 1] += expected[id]);
        return loads;
    }

    @Test
    void aQueueGetsRoundsOfEverSmallerShares() {
        RunResult run = baseline(100);

        double[] loads = loads(run, ShardAssignment.forAQueue(run, 2));

        double total = Arrays.stream(loads).sum();
        assertThat(Arrays.stream(loads)
                        .map(load -> Math.round(54 * load / total))
                        .toArray())
                .containsExactly(18, 18, 6, 6, 2, 2, 1, 1);
    }

    /** There are 286 minutes of work in 1,200 mutants. */
    @ParameterizedTest
    @CsvSource({
        "100, 1, 1",
        "100, 10, 40",
        "100, 20, 60",
        "100, 50, 100",
        "100, 100, 100",
        "2000, 400, 800",
        "2000, 501, 501"
    })
    void noRoundIsTooShortOrTooManyForAnArrayAndNoShareIsEmpty(int items, int nodes, int shards) {
        RunResult run = baseline(items);

        assertThat(Arrays.stream(loads(run, ShardAssignment.forAQueue(run, nodes))))
                .hasSize(shards)
                .allMatch(load -> load > 0);
    }

    @Property(seed = "4", tries = 20)
    void everyMutantHasOneShardAndNoShardIsLongerThanAnotherByMoreThanAMutant(
            @ForAll @IntRange(min = 1, max = 70) int shards) {
        RunResult run = baseline(5);
        List<Integer> owners = ShardAssignment.byTime(run, shards);
        double[] expected = ShardAssignment.expectedMillis(run);
        double[] loads = loads(run, owners);

        assertThat(owners).hasSize(60);
        assertThat(expected[59] / expected[0]).isBetween(9.0, 15.0);
        assertThat(Arrays.stream(loads).max().orElseThrow()
                        - Arrays.stream(loads).min().orElseThrow())
                .isLessThanOrEqualTo(Arrays.stream(expected).max().orElseThrow());
    }

    @Test
    void aKillIsExpectedToCostThreeRunsAndASurvivorEveryTest() {
        Started plain = Simulation.createStart(1, 2, 1, 2);
        Function<Map<Integer, Integer>, double[]> expected =
                killers -> ShardAssignment.expectedMillis(Simulation.getResult(
                        ScriptedRun.replay(Simulation.with(plain, plain.rules(), killers), "P P P/.1 P/.1")));

        assertThat(expected.apply(Map.of(0, 1))).containsExactly(72_000, 36_000);
        assertThat(expected.apply(Map.of())[0]).isCloseTo(0.4 * 36_000 + 0.6 * 3 * 18_000, Offset.offset(1.0));
    }

    @Test
    void withNoBaselineTheChosenMutantsAreDealtInTurn() {
        assertThat(ShardAssignment.inTurn(BitSet.valueOf(new long[] {0b11101}), 6, 3))
                .containsExactly(1, 0, 2, 3, 1, 0);
    }
}
