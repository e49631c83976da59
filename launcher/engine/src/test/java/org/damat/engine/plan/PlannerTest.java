package org.damat.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Status;
import org.damat.engine.journal.TestOutcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlannerTest {
    private static final int MUTANTS = 30;
    private static final int TESTS = 4;

    private static TestOutcome.Cause failIf(boolean failing) {
        return failing ? TestOutcome.Cause.EXIT_STATUS : TestOutcome.Cause.PASSED;
    }

    /** Test 1 kills every third mutant, and test 2 every sixth as well. */
    private static TestOutcome.Cause getTrueOutcome(int mutant, Job.Run run) {
        return failIf(mutant >= 0 && (run.test() == 1 || run.test() == 2) && mutant % (3 * run.test()) == 0);
    }

    private static List<Status> getTrueStatuses() {
        return IntStream.range(0, MUTANTS)
                .mapToObj(id -> id % 3 == 0 ? Status.KILLED : Status.LIVE)
                .toList();
    }

    @Property(seed = "1", tries = 60)
    void separatesFailuresOfEveryKillByPass(@ForAll long seed, @ForAll @IntRange(min = 1, max = 64) int jobs) {
        Simulation simulation = new Simulation(MUTANTS, TESTS, seed, (mutant, run, _) -> getTrueOutcome(mutant, run));

        assertThat(simulation.run(jobs)).isEqualTo(getTrueStatuses());
        simulation.state.getVerdicts().getAll().stream()
                .flatMap(verdict -> verdict.kill().stream())
                .forEach(kill -> assertThat(simulation.executions)
                        .anyMatch(pass -> pass.passed()
                                && pass.test() == kill.test()
                                && pass.id()
                                        > kill.executions().getFirst().usage().lastStartedId()
                                && pass.usage().lastStartedId() < kill.last().id()));
    }

    @Property(seed = "3", tries = 40)
    void limitsConcurrencyOnlyOfAffectedTest(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int maxConcurrency) {
        Set<Integer> restricted = new HashSet<>();
        Simulation simulation = new Simulation(MUTANTS, TESTS, seed, (mutant, run, conditions) -> {
            if (run.concurrencyLimit() < 32 && run.is(Job.Purpose.ATTEMPT)) {
                restricted.add(run.test());
            }
            return run.test() == 1 && conditions.concurrency() > maxConcurrency
                    ? TestOutcome.Cause.EXIT_STATUS
                    : getTrueOutcome(mutant, run);
        });

        assertThat(simulation.run(32)).isEqualTo(getTrueStatuses());
        assertThat(restricted).isSubsetOf(1);
        assertThat(Simulation.getResult(simulation.state)
                        .suite()
                        .names(test -> !test.reliability().isFlawless()))
                .containsExactly("t1");
    }

    @Property(seed = "5", tries = 60)
    void findsKillThatSharedResourceHid(@ForAll long seed) {
        Random random = new Random(seed);
        Simulation simulation = new Simulation(
                MUTANTS,
                TESTS,
                seed,
                (mutant, run, conditions) -> run.test() == 1 && conditions.concurrency() > 1
                        ? failIf(random.nextBoolean())
                        : getTrueOutcome(mutant, run));

        assertThat(simulation.run(8)).isEqualTo(getTrueStatuses());
    }

    @Property(seed = "4", tries = 30)
    void ignoresTimeoutUnderContention(@ForAll long seed) {
        Simulation simulation = new Simulation(
                MUTANTS,
                TESTS,
                seed,
                (mutant, run, conditions) -> mutant == 7 && conditions.concurrency() > 2
                        ? TestOutcome.Cause.REPORTED_TIMEOUT
                        : getTrueOutcome(mutant, run));

        assertThat(simulation.run(16)).isEqualTo(getTrueStatuses());
    }

    @Property(seed = "6", tries = 30)
    void distinguishesSlowPassFromHang(@ForAll long seed, @ForAll @IntRange(min = 1, max = 32) int jobs) {
        Simulation simulation = new Simulation(MUTANTS, TESTS, seed, (mutant, run, _) -> {
            boolean hangs = getTrueOutcome(mutant, run) != TestOutcome.Cause.PASSED;
            if (!run.limits().isHangLimit() && (hangs || mutant % 3 == 1)) {
                return TestOutcome.Cause.SOFT_TIMEOUT;
            }
            return hangs ? TestOutcome.Cause.HANG_LIMIT : TestOutcome.Cause.PASSED;
        });

        assertThat(simulation.run(jobs)).isEqualTo(getTrueStatuses());
    }

    @Property(seed = "7", tries = 30)
    void killsMutantThatAppliesInHalfOfExecutions(@ForAll long seed) {
        Random random = new Random(seed);
        Simulation simulation = new Simulation(MUTANTS, TESTS, seed, new Simulation.Tests() {
            private boolean applies;

            @Override
            public TestOutcome.Cause getOutcome(int mutant, Job.Run run, Simulation.Conditions conditions) {
                applies = random.nextBoolean();
                return applies ? getTrueOutcome(mutant, run) : TestOutcome.Cause.PASSED;
            }

            @Override
            public boolean applies(Job.Run run) {
                return applies;
            }
        });

        assertThat(simulation.run(8)).isEqualTo(getTrueStatuses());
    }

    @Property(seed = "8", tries = 20)
    void reportsErrorWhereProbeFailsEveryMutant(@ForAll long seed, @ForAll @IntRange(min = 1, max = 32) int jobs) {
        Simulation simulation = new Simulation(6, 2, seed, (_, run, _) -> failIf(run.mutant() >= 0));

        assertThat(simulation.run(jobs)).containsOnly(Status.ERROR);
    }

    @Test
    void findsKillerBeyondRankedCandidates() {
        Simulation simulation = new Simulation(2, 300, 0, (mutant, run, _) -> failIf(mutant == 0 && run.test() == 250));

        assertThat(simulation.run(4)).containsExactly(Status.KILLED, Status.LIVE);
    }

    @ParameterizedTest
    @EnumSource(names = {"SANDBOX", "NONE"})
    void finishesRunThatIsStoppedEveryThreeExecutions(Entry.Isolation isolation) {
        Simulation simulation = new Simulation(
                Simulation.createState(Simulation.createStart(1, 20, 1, 1), isolation),
                0,
                (mutant, run, _) -> failIf(mutant >= 0));
        IntStream.range(0, 40).forEach(_ -> simulation.stopAfter(3));

        assertThat(simulation.state.getVerdicts().count(Status.KILLED)).isEqualTo(20);
    }

    @Test
    void stopsAfterHalfAMinuteOfOutage() {
        Simulation simulation = new Simulation(
                3,
                1,
                0,
                (_, _, conditions) -> failIf(conditions.startTime() > 150 && conditions.startTime() < 100_000));

        assertThat(simulation.run(1)).containsOnly(Status.PENDING);
        assertThat(simulation.getElapsedMillis()).isBetween(30_000L, 36_000L);
        simulation.resumeAt(100_000);
        assertThat(simulation.run(1)).containsOnly(Status.LIVE);
    }

    @Test
    void prefersKnownKillerAndSharesControls() {
        Simulation simulation = new Simulation(200, 20, 0, (mutant, run, _) -> failIf(mutant >= 0 && run.test() == 13));

        assertThat(simulation.run(1)).containsOnly(Status.KILLED);
        // 13 misses for the first mutant, and two failures for each.
        assertThat(simulation.executions).filteredOn(run -> !run.isControl()).hasSize(13 + 400);
        assertThat(simulation.executions).filteredOn(Execution::isControl).hasSizeLessThanOrEqualTo(40 + 2 * 200 / 8);
    }
}
