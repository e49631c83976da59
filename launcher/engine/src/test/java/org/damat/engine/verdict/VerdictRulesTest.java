package org.damat.engine.verdict;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.plan.Simulation;
import org.damat.engine.result.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Journals as {@link ScriptedRun} tells them, and the verdict that each gives. */
class VerdictRulesTest {
    private static RunState replay(String script) {
        return ScriptedRun.replay(Simulation.createStart(1, 1, 1, 1), script);
    }

    private static Status getStatus(RunState state) {
        return state.getVerdicts().getVerdict(0).status();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # A kill is two failures, with a pass wholly between them and one after.
            p                         | LIVE
            f P f P                   | KILLED
            f P f                     | PENDING
            f f P                     | PENDING
            f~ P f P                  | PENDING
            f P~ f P                  | PENDING
            f P p                     | LIVE
            f P f P resume            | KILLED
            # A test that fails by itself needs more, whenever that shows.
            f P f P F P F P           | PENDING
            f P f P F P F P f f P     | KILLED
            F P F P f P f P           | PENDING
            # What fails during an outage does not count, and the outage does not raise the rate.
            F*5 f P f P               | PENDING
            F*5 P f P f P             | KILLED
            f P f F*5 P               | PENDING
            # One failure must come under a load that the test has passed under.
            f8 P f8 P                 | PENDING
            f8 P f8 P8                | KILLED
            f8 P f P                  | KILLED
            t P f P                   | PENDING
            F4 P F4 P F4 P p4         | PENDING
            F4 P F4 P F4 P p2         | LIVE
            # Our own deadline is not the test's verdict.
            d P d P                   | PENDING
            d P p                     | LIVE
            d P h P                   | KILLED
            d P f P                   | PENDING
            B P d P h P               | PENDING
            B P d P h P h P           | KILLED
            # In place, a repeat comes straight after a pass with no mutant.
            in-place f P f P          | KILLED
            in-place f P p- f P       | PENDING
            in-place f P resume f P   | PENDING
            # There, a test that fails by itself is believed only after such a pass.
            in-place p- f P f P       | KILLED
            in-place F P f P f P      | KILLED
            in-place F P p- f P f P   | PENDING
            # What is no answer is tried three times, and again after a resume.
            n P n P                   | PENDING
            n P n P n                 | ERROR
            b P f P f P               | KILLED
            f- P f- P f-              | ERROR
            n n n resume              | PENDING
            F*5 n n n P               | PENDING
            w                         | ERROR
            w resume p                | LIVE
            unbuilt                   | ERROR
            unbuilt resume            | PENDING
            unbuilt restart P P p     | LIVE
            # A mutant that the baseline would have applied is run until it has.
            p-*19                     | PENDING
            p-*19 p                   | LIVE
            p-*20                     | ERROR
            f p-*19 f P               | KILLED
            # A skip is no failure. It must be repeated, since it may have another cause.
            s                         | PENDING
            s P s                     | LIVE
            s P f P f P               | KILLED
            s- P s- P s-              | ERROR
            # Only kills outlast damage, until the baseline has been seen again.
            p damaged                 | PENDING
            f P f P damaged           | KILLED
            p damaged resume P        | PENDING
            p damaged resume P P      | LIVE
            p restart P P             | PENDING
            f<                        | KILLED
            p<                        | LIVE
            p imported                | PENDING
            p imported resume         | LIVE
            """)
    void givesStatusForExecutionsOfReliableTest(String script, Status status) {
        assertThat(getStatus(replay(ScriptedRun.RELIABLE + script))).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({
        "P_*10, NOT_APPLIED",
        "P_*9, PENDING",
        "P_*9 P, PENDING",
        "P_ P_ p-, NOT_APPLIED",
        "P_ P_ p, LIVE",
        "P? P?, PENDING",
        "P P f p! f P, PENDING",
        "P P f p! f P*6, KILLED"
    })
    void dependsOnBaseline(String script, Status status) {
        assertThat(getStatus(replay(script))).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            f P f P                  | PENDING
            f p! f P                 | KILLED
            f P f p!                 | KILLED
            # Another mutant's pass serves only if it acted on every message.
            f p/1 f P                | KILLED
            f p%/1 f P               | PENDING
            f p!%/1 f P              | PENDING
            f p!% f P                | KILLED
            # A failure of the null mutant is confirmed like a kill.
            f P f f!                 | PENDING
            f P f f! P f!            | PENDING
            f P f f! P f! P          | ERROR
            f f! P f! P p/1          | ERROR
            f f! P p! f P f P        | KILLED
            f f! P f! P resume       | PENDING
            f n! n! n!               | ERROR
            f w!                     | ERROR
            f- f- f-                 | PENDING
            f- f- f- p!              | ERROR
            f P p                    | LIVE
            """)
    void requiresNullMutantToPassForKill(String script, Status status) {
        assertThat(getStatus(ScriptedRun.replay(Simulation.createStart(1, 2, 1, 1), "P*80 " + script)))
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({
        "p p/0.1, PENDING",
        "p p/0.1 independent, LIVE",
        "f P f P, KILLED",
        "p p/0.1 dependent P/.1 P/.1, PENDING",
        "dependent P/.1 P/.1 p/0.1, LIVE"
    })
    void waitsForDependencyAnalysisUnlessKilled(String script, Status status) {
        assertThat(getStatus(ScriptedRun.replay(
                        Simulation.createStart(1, 1, 1, 2), "P+ " + ScriptedRun.RELIABLE + "P/.1*2 " + script)))
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"p p/0.1, LIVE", "p n/0.1 n/0.1 n/0.1, ERROR", "f P f P n/0.1 n/0.1 n/0.1, KILLED", "p, PENDING"})
    void requiresEveryTestToPassForLive(String script, Status status) {
        assertThat(getStatus(ScriptedRun.replay(
                        Simulation.createStart(1, 1, 1, 2), ScriptedRun.RELIABLE + "P/.1*40 " + script)))
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"f, PENDING", "f p!, KILLED", "f f!, ERROR", "s, LIVE", "t, PENDING", "p, LIVE", "n n n, ERROR"})
    void killsAtFirstFailureWithoutConfirmation(String script, Status status) {
        Started started = Simulation.with(
                Simulation.createStart(1, 1, 1, 1), Simulation.createRules(false, false, false), Map.of());
        assertThat(getStatus(ScriptedRun.replay(started, "P P " + script))).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"p-, OPEN", "f P, NEEDS_REPEAT", "f P f, NEEDS_PASS", "f P f P, KILLED"})
    void statesNextStep(String script, MutantTestResult.State state) {
        assertThat(replay(ScriptedRun.RELIABLE + script)
                        .getVerdicts()
                        .getVerdict(0)
                        .testResults())
                .extracting(MutantTestResult::state)
                .containsExactly(state);
    }

    @Test
    void retriesImportedErrorAfterResume() {
        RunState merged = replay("P P");
        merged.add(new Entry.Imported(
                0,
                replay(ScriptedRun.RELIABLE + "n n n")
                        .getVerdicts()
                        .getVerdict(0)
                        .testResults(),
                new BitSet(),
                null));
        merged.add(new Entry.ImportEnded(2, List.of(), List.of()));
        assertThat(getStatus(merged)).isEqualTo(Status.ERROR);

        merged.add(new Entry.Resumed(0));
        assertThat(getStatus(merged)).isEqualTo(Status.PENDING);
    }

    @Property(seed = "12", tries = 2000)
    void incrementalEvaluationEqualsFullEvaluation(@ForAll long seed) {
        List<String> script = List.of(StringUtils.split(
                "P P P P P P4 P~ P_ F F4 F2 B f f f f f~ f4 p p4 p- f- t d h n f< p< resume unbuilt in-place damaged"
                        + " p! p! f! p% s P+ independent dependent"));
        Random random = new Random(seed);
        String journal = (random.nextBoolean() ? "P*12 " : "P_ P_ ")
                + (random.nextBoolean() ? "P/.1*12 " : "P?/.1 P?/.1 ")
                + random.ints(random.nextInt(40), 0, script.size())
                        .mapToObj(index -> script.get(index) + "/" + random.nextInt(3) + "." + random.nextInt(4) / 3)
                        .collect(joining(" "));
        Started started = Simulation.createStart(1, 3, 1, 2);

        assertThat(ScriptedRun.replay(started, journal).getVerdicts().getAll())
                .as(journal)
                .usingRecursiveFieldByFieldElementComparatorOnFields("status", "open")
                .isEqualTo(ScriptedRun.read(started, journal).getVerdicts().getAll());
    }

    @ParameterizedTest
    @CsvSource({"f P f P, 43", "f P f p- P, 43", "f p p, 42", "f- f- f-, 43", "p-, 0"})
    void selectsBestEvidence(String script, int id) {
        assertThat(replay(ScriptedRun.RELIABLE + script)
                        .getVerdicts()
                        .getVerdict(0)
                        .bestEvidence()
                        .map(Execution::id)
                        .orElse(0))
                .isEqualTo(id);
    }

    @Test
    void runsOnlyTestsThatImportLeftOpen() {
        RunState state = ScriptedRun.replay(Simulation.createStart(1, 1, 1, 2), "P P P/.1 P/.1");
        state.add(new Entry.Imported(
                0, replay("P*5 p").getVerdicts().getVerdict(0).testResults(), BitSet.valueOf(new long[] {2}), null));

        assertThat(state.getVerdicts().getVerdict(0).open().stream()).containsExactly(1);
        assertThat(state.getHistory().getLastId()).isEqualTo(6);
    }

    @Test
    void evaluatesOnlyItsShareUntilWidened() {
        RunState state = ScriptedRun.replay(
                Simulation.createStart(1, 2, 1, 1).forShare(Share.of(1, 2, 0, List.of(1, 2))), "P P p p/1");
        assertThat(state.getVerdicts().getAll())
                .extracting(Verdict::status)
                .containsExactly(Status.LIVE, Status.PENDING);
        assertThat(state.getPendingCount()).isZero();

        state.widen();

        assertThat(state.getVerdicts().count(Status.LIVE))
                .isEqualTo(state.getChosenCount())
                .isEqualTo(2);
    }
}
