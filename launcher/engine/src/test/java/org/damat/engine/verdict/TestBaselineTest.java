package org.damat.engine.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.damat.engine.journal.Counts;
import org.damat.engine.plan.Simulation;
import org.damat.engine.result.Reliability;
import org.damat.engine.result.TestResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the executions of a {@link ScriptedRun} show about one test. */
class TestBaselineTest {
    private static RunState replay(String script) {
        return ScriptedRun.replay(Simulation.createStart(1, 1, 1, 1), script);
    }

    @ParameterizedTest
    @CsvSource({
        "P, UNPROVEN",
        "P P, USABLE",
        "S S, SKIPPED",
        "F*7, UNPROVEN",
        "F*8, BROKEN",
        "F~*9, UNPROVEN",
        "F*7 P P, USABLE",
        "F*8 resume, UNPROVEN",
        "H, UNPROVEN",
        "H H, BROKEN",
        "W, BROKEN",
        "P F*11, UNPROVEN",
        "P F*12, BROKEN",
        "B*11, UNPROVEN",
        "B*12, DOWN",
        "N*8, BROKEN",
        "P P F*11, USABLE",
        "P P F*12, DOWN",
        "P P F*12 resume, USABLE",
        "P P F*11 p F, USABLE",
        "P P S, USABLE",
        "in-place P F P F P, UNPROVEN",
        "in-place P F P P, USABLE"
    })
    void classifiesTestByUnmutatedExecutions(String script, TestResult.Kind kind) {
        assertThat(replay(script).getBaseline().getTest(0).getKind()).isEqualTo(kind);
    }

    @Test
    void rejectsUnsandboxedTestThatNeverPassesTwiceInARow() {
        assertThat(replay("in-place " + "P F ".repeat(15))
                        .getBaseline()
                        .getTest(0)
                        .getKind())
                .isEqualTo(TestResult.Kind.BROKEN);
    }

    @ParameterizedTest
    @CsvSource({"P P F F, 0", "P P F F F, 17125", "P P F*5, 19500", "P P F*11, 33000", "F*5, 0", "B*5, 17500"})
    void doublesBackoff(String script, long until) {
        assertThat(replay(script).getBaseline().getTest(0).getBackoffEnd()).isEqualTo(until);
    }

    @ParameterizedTest
    @CsvSource({"4, 4, UNPROVEN", "5, 3, UNPROVEN", "5, 4, BROKEN"})
    void halvesAttemptsOfSlowFailures(int test, int failures, TestResult.Kind kind) {
        RunState run = ScriptedRun.replay(Simulation.createStart(1, 1, 1, 6), "F/." + test + "*" + failures);

        assertThat(run.getBaseline().getTest(test).getKind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            P*10                          | 0 | 10 | 0 | false
            P*8 F P                       | 1 | 10 | 0 | false
            P*8 f p                       | 1 | 10 | 0 | false
            P*8 f- p-                     | 1 | 10 | 0 | false
            P*8 f p-                      | 0 | 9  | 0 | false
            P*8 d p                       | 0 | 9  | 0 | false
            P*8 t p                       | 0 | 9  | 0 | false
            P*8 B P                       | 0 | 9  | 0 | false
            P*8 F*4 P                     | 4 | 13 | 0 | false
            P*8 F*5 P                     | 0 | 9  | 1 | false
            P*8 F*5 P F*5 P               | 10 | 20 | 0 | false
            P*48 F*5 P F*5 P              | 0 | 50 | 2 | false
            in-place P*8 f F P f F P f F P | 0 | 8 | 0 | true
            """)
    void countsOnlyUnexplainedFailuresAsFlaky(String script, int failures, int runs, int outages, boolean isPolluted) {
        Reliability estimate = Simulation.getResult(replay(script)).test(0).reliability();

        assertThat(estimate.counts()).isEqualTo(new Counts(failures, runs));
        assertThat(estimate.outages()).isEqualTo(outages);
        assertThat(estimate.failsAfterFailures()).isEqualTo(isPolluted);
    }

    @ParameterizedTest
    @CsvSource({
        "P P F8 F8, 0, 0",
        "P P F8 F8 F8, 4, 4",
        "P*12 F8*3, 4, 8",
        "P*12 F8*3 P8*10, 0, 0",
        "P P F8*3 P F4*3, 2, 2",
        "P P F8*3 F F, 0, 0"
    })
    void limitsConcurrencyOnlyWhereItIsTheCause(String script, int concurrencyLimit, int exploratoryLimit) {
        TestReliability reliability = replay(script).getReliability().getTest(0);

        assertThat(List.of(reliability.getConcurrencyLimit(), reliability.getExploratoryConcurrencyLimit()))
                .map(limit -> limit % Reliability.UNLIMITED_CONCURRENCY)
                .containsExactly(concurrencyLimit, exploratoryLimit);
    }
}
