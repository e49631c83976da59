package org.damat.engine.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.engine.journal.Started;
import org.damat.engine.result.Cost;
import org.damat.engine.result.Reliability;
import org.damat.engine.verdict.RunState;
import org.damat.engine.verdict.ScriptedRun;
import org.damat.probes.record.Identity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The job that the planner proposes after a {@link ScriptedRun}. A job is its purpose, mutant and test, as in ATTEMPT/2.1. */
class NextJobTest {
    private static final String BASELINE = ScriptedRun.RELIABLE + "P/.1*39 p!/.1 ";
    private static final long LATE = 1_000_000;

    /** Mutants 0 and 1 are of one item, 2 and 3 of another. */
    private static final Started FOUR = Simulation.createStart(1, 2, 2, 2);

    private static RunState replay(String script) {
        return ScriptedRun.replay(Simulation.createStart(1, 1, 1, 1), script);
    }

    private static Planner createPlanner(RunState state) {
        return Planner.of(state, Capacity.fixed(2, 64), EnumSet.allOf(Heuristic.class));
    }

    private static Job parseJob(String text) {
        String[] parts = text.split("[/.]");
        int mutant = NumberUtils.toInt(parts[1], Identity.UNMUTATED);
        return parts[0].equals("BUILD")
                ? new Job.Build(mutant, Reliability.UNLIMITED_CONCURRENCY)
                : new Job.Run(
                        mutant,
                        Identity.UNMUTATED,
                        List.of(),
                        Integer.parseInt(parts[2]),
                        Job.Purpose.valueOf(parts[0]),
                        new ResourceLimits(Duration.ZERO, 0, false),
                        Reliability.UNLIMITED_CONCURRENCY,
                        Optional.empty());
    }

    /** The running jobs started after all of the script, in their order. */
    private static Optional<Job> findNextJob(
            RunState state, String running, long time, Map<Integer, Workload.Preview> previews, Integer... builds) {
        String[] jobs = StringUtils.split(running);
        List<Workload.Running> snapshot = IntStream.range(0, jobs.length)
                .mapToObj(index -> new Workload.Running(
                        state.getHistory().getLastId() + 1 + index,
                        parseJob(jobs[index]),
                        0,
                        OptionalDouble.empty(),
                        0))
                .toList();
        return createPlanner(state)
                .findNextJob(
                        new Workload(snapshot, Set.of(ArrayUtils.add(builds, Identity.UNMUTATED)), time, previews),
                        false);
    }

    private static String format(Optional<Job> job) {
        return job.map(next -> switch (next) {
                    case Job.Run run -> run.purpose() + "/" + (run.mutant() < 0 ? "" : run.mutant()) + "." + run.test();
                    case Job.Build build -> "BUILD/" + build.mutant();
                    case Job.DependencyAnalysis _ -> "ANALYSIS";
                })
                .orElse("nothing");
    }

    private static String getNextJob(String running, RunState state, Integer... builds) {
        return format(findNextJob(state, running, LATE, Map.of(), builds));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                  | BASELINE/.0             | BASELINE/.0
            ''                  | BASELINE/.0 BASELINE/.0 | BASELINE/.1
            P                   | BASELINE/.0             | BASELINE/.1
            F2                  | BASELINE/.0             | BASELINE/.1
            P P P/.1            | BASELINE/.1             | nothing
            P P F/.1*8 restart  | ''                      | BASELINE/.1
            H H                 | ''                      | nothing
            B*3                 | ''                      | BASELINE/.1
            """)
    void runsEachTestTwiceBeforeAnyMutant(String script, String running, String expected) {
        assertThat(format(findNextJob(ScriptedRun.replay(FOUR, script), running, 0, Map.of())))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                       | ''                                                     | ATTEMPT/0.0
            ''                       | ATTEMPT/0.0                                            | ATTEMPT/1.1
            ''                       | ATTEMPT/0.0 ATTEMPT/1.0 ATTEMPT/2.0 ATTEMPT/3.0        | ATTEMPT/0.1
            p f/0.1                  | ''                                                     | ATTEMPT/1.1
            f                        | ''                                                     | ATTEMPT/1.0
            f p/2                    | ''                                                     | ATTEMPT/1.0
            f p/2                    | ATTEMPT/1.0 ATTEMPT/2.1 ATTEMPT/3.1                    | REPEAT/0.0
            f                        | ATTEMPT/1.0 ATTEMPT/2.0 ATTEMPT/3.0                    | CONTROL/.0
            f f/1 f/2 f/3            | CONTROL/.0                                             | nothing
            f f/1 f/2 f/3 P          | REPEAT/0.0 REPEAT/1.0 REPEAT/2.0 REPEAT/3.0            | CONTROL/.0
            f f/1 f/2 f/3 P          | REPEAT/0.0 REPEAT/1.0 REPEAT/2.0 REPEAT/3.0 CONTROL/.0 | nothing
            d                        | ''                                                     | ATTEMPT/0.1
            d d/0.1 P f/1 f/2 f/3    | ''                                                     | REPEAT/0.0
            F                        | ''                                                     | RETRY/.0
            F                        | RETRY/.0                                               | ATTEMPT/0.0
            F F                      | RETRY/.0                                               | ATTEMPT/0.1
            F8*3 P                   | ''                                                     | ATTEMPT/0.1
            in-place f f/1 f/2 f/3   | ''                                                     | CONTROL/.0
            in-place f f/1 f/2 f/3 P | ''                                                     | REPEAT/0.0
            """)
    void runsControlOnlyWhereNoOtherPassServes(String script, String running, String expected) {
        assertThat(getNextJob(running, ScriptedRun.replay(FOUR, BASELINE + script)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"63, '', ATTEMPT/63.0", "64, '', CONTROL/.0", "1, resume, CONTROL/.0", "0, resume f, ATTEMPT/1.0"})
    void defersConfirmationsUntilBacklogIsFullOrRunIsResumed(int failureCount, String suffix, String expected) {
        String failures = IntStream.range(0, failureCount)
                .mapToObj(mutant -> "f/" + mutant + " ")
                .collect(joining());

        assertThat(getNextJob(
                        "",
                        ScriptedRun.replay(
                                Simulation.createStart(1, 70, 1, 1), ScriptedRun.RELIABLE + failures + suffix)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "P P p! f P f P, '', CONTROL/.0",
        "P*20 p! F P f P f P, '', REPEAT/0.0",
        "P*20 p! F P f P f P, REPEAT/0.0 CONTROL/.0, nothing"
    })
    void choosesCheaperOfControlsAndRepeats(String script, String running, String expected) {
        assertThat(getNextJob(running, replay(script))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            f f/1           | ''              | NULL_MUTANT/0.0
            f f/1           | CONTROL/.0      | NULL_MUTANT/0.0
            f f/1           | NULL_MUTANT/0.0 | nothing
            f f/1 p!        | REPEAT/0.0      | REPEAT/1.0
            f p/1           | ''              | REPEAT/0.0
            f P f P p%/1    | ''              | NULL_MUTANT/0.0
            f f/1 p!% f f/1 | ''              | NULL_MUTANT/1.0
            f p%/1 f!       | ''              | CONTROL/.0
            f p%/1 f! P     | ''              | NULL_MUTANT/0.0
            """)
    void runsNullMutantAsControlUnlessAnotherPassVerifiesProbe(String script, String running, String expected) {
        assertThat(getNextJob(running, ScriptedRun.replay(Simulation.createStart(1, 2, 1, 1), "P*40 " + script)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"1, ATTEMPT/0.0", "7, ATTEMPT/0.0", "8, CONTROL/.0"})
    void samplesSlowTestOnlyIfThatIsCheaperThanRunningEachMutant(int mutantCount, String expected) {
        assertThat(getNextJob("", ScriptedRun.replay(Simulation.createStart(1, mutantCount, 1, 1), "P_ P_")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "P+ P P/.1 P/.1, ANALYSIS",
        "P P P+/.1 P/.1, ATTEMPT/0.0",
        "P+ P F/.1*8, ANALYSIS",
        "P P F/.1*8, nothing",
        "P+ P P/.1 P/.1 dependent, BASELINE/.1",
        "P+ P P/.1 P/.1 dependent P/.1 P/.1, ATTEMPT/0.1"
    })
    void analyzesDependenciesOnlyIfEarlierTestWritesFiles(String script, String expected) {
        assertThat(getNextJob("", ScriptedRun.replay(FOUR, script))).isEqualTo(expected);
    }

    @Test
    void prefersPreviousKillerForMutantAndItsItem() {
        RunState state = ScriptedRun.replay(Simulation.with(FOUR, FOUR.rules(), Map.of(1, 1)), BASELINE);

        assertThat(getNextJob("", state)).isEqualTo("ATTEMPT/0.1");
        assertThat(getNextJob("ATTEMPT/0.1 ATTEMPT/2.1", state)).isEqualTo("ATTEMPT/1.1");
    }

    @Test
    void prefersBuiltMutantAndBuildsNoneTwice() {
        RunState state = ScriptedRun.replay(
                Simulation.with(FOUR, Simulation.createRules(true, true, false), Map.of()), BASELINE + "f/2 p/3 p/3.1");

        assertThat(getNextJob("BUILD/2", state, 1)).isEqualTo("ATTEMPT/1.0");
        assertThat(getNextJob("BUILD/2 BUILD/0", state)).isEqualTo("BUILD/1");
        assertThat(IntStream.range(0, 4).filter(createPlanner(state)::needsBuild))
                .containsExactly(0, 1, 2);
    }

    @ParameterizedTest
    @CsvSource({
        "false, ATTEMPT/0.1, true",
        "false, REPEAT/0.0, false",
        "false, ATTEMPT/1.1, false",
        "true, ATTEMPT/0.1, false"
    })
    void cancelsOtherAttemptsAfterFailureUnlessMatrixIsRequested(boolean matrix, String running, boolean isObsolete) {
        RunState state = ScriptedRun.replay(
                Simulation.with(FOUR, Simulation.createRules(false, true, matrix), Map.of()), BASELINE + "f");

        assertThat(createPlanner(state).isObsolete(parseJob(running))).isEqualTo(isObsolete);
    }

    @ParameterizedTest
    @CsvSource({
        "'', ATTEMPT, 0, 48",
        "f P, REPEAT, 0, 48",
        "f P f, CONTROL, 0, 48",
        "f- P, REPEAT, 0, 48",
        "f- P f- P, REPEAT, 1, 48",
        "t2 P, REPEAT, 1, 48",
        "t8 P, REPEAT, 2, 48",
        "f8 P4 f8 P, REPEAT, 4, 48",
        "d P, REPEAT, 0, 60",
        "F F, RETRY, 0, 48",
        "F F F, RETRY, 1, 48",
        "D, RETRY, 0, 60"
    })
    void lowersConcurrencyOrExtendsTimeoutWhereThatMayBeTheCause(
            String script, Job.Purpose purpose, int concurrencyLimit, int seconds) {
        Job.Run run = (Job.Run) findNextJob(replay(ScriptedRun.RELIABLE + script), "", LATE, Map.of())
                .orElseThrow();

        assertThat(List.of(
                        run.purpose(),
                        run.concurrencyLimit() % Reliability.UNLIMITED_CONCURRENCY,
                        run.limits().time()))
                .containsExactly(purpose, concurrencyLimit, Duration.ofSeconds(seconds));
    }

    @ParameterizedTest
    @CsvSource({
        "'', '', EARLY_ATTEMPT/1.1",
        "'', EARLY_ATTEMPT/1.1, EARLY_ATTEMPT/2.1",
        "f/1.1 p/2.1, '', nothing",
        "in-place, '', nothing",
        "F F, '', nothing"
    })
    void attemptsPreviewedMutantsWhileBaselineWaits(String script, String running, String expected) {
        Map<Integer, Workload.Preview> previews =
                Map.of(1, new Workload.Preview(BitSet.valueOf(new long[] {0b110}), new Cost(1, 1, 1, 1)));

        assertThat(format(findNextJob(
                        ScriptedRun.replay(FOUR, script),
                        "BASELINE/.0 BASELINE/.0 BASELINE/.1 BASELINE/.1 " + running,
                        0,
                        previews)))
                .isEqualTo(expected);
    }

    @Test
    void estimatesTimeLeftFromSurvivalRate() {
        RunState state = ScriptedRun.replay(Simulation.createStart(1, 4, 1, 1), "P P p p/1 f/2");

        // One repeat, and one mutant that survives its one test three times in four; then the last one's own time.
        assertThat(Forecast.estimateTimeLeft(state.getVerdicts(), false, 12_000, 0, 2))
                .isCloseTo(
                        Duration.ofMillis((long) ((1 + 0.75 + 0.25 * 2.2) * 12_000 / 2 + 12_000)),
                        Duration.ofMillis(1));
    }
}
