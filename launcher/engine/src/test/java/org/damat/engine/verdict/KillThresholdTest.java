package org.damat.engine.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.damat.engine.journal.Counts;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Status;
import org.damat.engine.plan.Simulation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How many failures a kill needs, and how the rest of a run changes that. Journals are told as in {@link ScriptedRun}. */
class KillThresholdTest {
    @ParameterizedTest
    @CsvSource({
        "0, 6, 0, 0, 2",
        "0, 3, 0, 0, 3",
        "0, 65, 60, 0, 2",
        "0, 15, 10, 0, 3",
        "0, 65, 60, 10, 3",
        "1, 50, 10, 0, 3",
        "10, 100, 30, 0, 6",
        "30, 100, 30, 0, 11",
        "9, 10, 30, 0, 30"
    })
    void requiresMoreFailuresForFlakierTest(
            int failures, int runs, int survivors, int suitePercent, int requiredCount) {
        assertThat(new KillThreshold(survivors, suitePercent).getRequiredFailureCount(new Counts(failures, runs)))
                .isEqualTo(requiredCount);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            P*12 p! f P f P                                    | KILLED
            P*8 p/1 p/2 p/3 p/4 p/5 f P f P                 | PENDING
            P*7 p! f P f P p/1 p/2 p/3 p/4 p/5                 | PENDING
            P*7 p! f P f P p/1 p/2 p/3 p/4 p/5 f P             | KILLED
            # Another test seems to kill two of them.
            P*7 p! f P f P p/1 p/2 p/3 p/4 p/5 f/1.1 f/2.1     | KILLED
            # This test has not met them, so it cannot have killed them by chance.
            P*7 p! f P f P p/1.1 p/2.1 p/3.1 p/4.1 p/5.1       | KILLED
            """)
    void countsOnlySurvivorsThatTestHasRunWith(String script, Status status) {
        RunState run = ScriptedRun.replay(Simulation.createStart(1, 6, 1, 2), "P/.1 P/.1 " + script);

        assertThat(run.getVerdicts().getVerdict(0).status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"'', 1, 2", "'', 100, 2", "F, 1, 3", "F, 100, 4"})
    void allowsForSurvivorsOfAllShards(String failure, int shares, int requiredCount) {
        TestReliability reliability = new TestReliability(shares, () -> new KillThreshold(10, 0));
        for (Entry entry : ScriptedRun.parse("p*100 " + failure)) {
            Execution execution = (Execution) entry;
            if (execution.passed()) {
                reliability.addPass(execution, false);
            } else {
                reliability.addFlakyFailure(execution, false);
            }
        }

        assertThat(reliability.getRequiredFailureCount()).isEqualTo(requiredCount);
    }

    /** One mutant is imported as killed, and 50 others with the given executions. */
    @ParameterizedTest
    @CsvSource({
        "0, 80, '', KILLED",
        "5, 80, '', PENDING",
        "0, 200, p, KILLED",
        "1, 200, p, PENDING",
        "1, 200, f P f P, KILLED",
        "1, 200, '', KILLED",
        "20, 200, f P f P, PENDING"
    })
    void reopensImportedKillIfAllShardsRequireMoreFailures(int failures, int runs, String others, Status status) {
        RunState merged = ScriptedRun.replay(Simulation.createStart(1, 51, 1, 1), "P P");
        merged.add(new Entry.Imported(0, testResults("f P f P"), new BitSet(), null));
        List<MutantTestResult> ofOthers = testResults(others);
        IntStream.rangeClosed(1, 50).forEach(id -> merged.add(new Entry.Imported(id, ofOthers, new BitSet(), null)));
        merged.add(new Entry.ImportEnded(2, List.of(), List.of(new Counts(failures, runs))));

        assertThat(merged.getVerdicts().getVerdict(0).status()).isEqualTo(status);
        assertThat(merged.getReliability().getTest(0).getCounts()).isEqualTo(new Counts(failures, runs));
    }

    private static List<MutantTestResult> testResults(String script) {
        return ScriptedRun.replay(Simulation.createStart(1, 1, 1, 1), ScriptedRun.RELIABLE + script)
                .getVerdicts()
                .getVerdict(0)
                .testResults();
    }
}
