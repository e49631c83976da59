package org.damat.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Journal;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.plan.Simulation;
import org.damat.engine.result.KillMatrix;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.Verdict;
import org.damat.engine.verdict.ScriptedRun;
import org.damat.faults.model.Definition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a stored {@link ScriptedRun} to a run's result. */
class HistoryTest {
    private static final Started PLAIN = Simulation.createStart(3, 3, 1, 2);
    private static final String BASELINE = "P*19 p! P/.1*19 p!/.1 ";

    @TempDir
    Path runs;

    private RunResult store(Started started, String script) throws IOException {
        Journal.create(RunDirectory.create(runs).journal(), started, ScriptedRun.parse("sandboxed " + script));
        return History.latest(runs);
    }

    @Test
    void eachRatioCountsOnlyWhatThePreviousOneLetThrough() throws IOException {
        RunResult result = store(PLAIN, BASELINE + "f/0.1 P/.1 f/0.1 P/.1 p/1 p/1.1 n/2*3 p/2.1");

        assertThat(List.of(
                        result.summary().conclusion().coveredModels(),
                        result.summary().conclusion().models()))
                .containsExactly(1, 3);
        assertThat(result.summary().tally().operationCoverage()).isEqualTo(new Ratio(2, 2));
        assertThat(result.summary().tally().score()).isEqualTo(new Ratio(1, 2));
        assertThat(result.tallies(Definition::model).values())
                .extracting(tally -> tally.count(Status.NOT_COVERED))
                .containsExactly(0, 3, 3);
        assertThat(result.summary().conclusion().killers()).containsExactly(Map.entry("M0,0,1,INT,SS,1/0/0", "t1"));
        assertThat(List.of(result.isFinished(), result.isComplete())).containsExactly(true, false);
    }

    @Test
    void aRunThatStoppedWhileFailuresAwaitTheirRepeatsHasNoScore() throws IOException {
        RunResult result = store(PLAIN, BASELINE + "f f/1 p/2 p/2.1");

        assertThat(result.summary().tally().likelyKilled()).isEqualTo(2);
        assertThat(result.summary().tally().score().value()).isEmpty();
        assertThat(result.undecided()).isEqualTo(2);
    }

    @Test
    void aRunWhoseBaselineFailedIsNoPartOfTheHistory() throws IOException {
        store(PLAIN, "P P");
        store(PLAIN, BASELINE + "p p/0.1");

        assertThat(store(PLAIN, "F*8").summary().number()).isEqualTo(2);
        assertThat(History.newestFirst(runs, 2))
                .singleElement()
                .matches(first -> first.number() == 1 && first.conclusion().models() == 0);
    }

    @Test
    void inAMatrixAKillWaitsForEveryTestAndEachTestGetsItsOwn() throws IOException {
        Started matrix = Simulation.with(PLAIN, Simulation.createRules(false, false, true), Map.of());

        assertThat(store(matrix, BASELINE + "f f/0.1 p/1 f/1.1 f/2")
                        .verdicts()
                        .get(2)
                        .status())
                .isEqualTo(Status.PENDING);
        assertThat(KillMatrix.of(store(matrix, BASELINE + "f f/0.1 p/1 f/1.1 p-/2 p/2.1"))
                        .tests())
                .containsExactly(
                        new KillMatrix.Contribution("t0", 2, 1, List.of(), false),
                        new KillMatrix.Contribution("t1", 3, 2, List.of(1), true));
    }

    @Property(seed = "1", tries = 150)
    void anyChangedByteInMidJournalIsNamedByItsLineAndLeavesNoSurvivor(@ForAll long seed) throws IOException {
        Path directory = Files.createDirectories(Path.of("target/damaged"));
        Path journal = Files.createDirectories(
                        RunDirectory.numbered(directory, 1).path())
                .resolve(RunDirectory.JOURNAL);
        Journal.create(journal, PLAIN, ScriptedRun.parse("P P P P/.1 P/.1 P/.1 p p/0.1 P"));
        List<String> lines = new ArrayList<>(Files.readAllLines(journal));
        Random random = new Random(seed);
        int line = 1 + random.nextInt(lines.size() - 2);
        char[] text = lines.get(line).toCharArray();
        text[random.nextInt(text.length)] ^= 1;
        lines.set(line, new String(text));
        Files.write(journal, lines);

        RunResult result = History.latest(directory);

        assertThat(result.events().damagedLines()).containsExactly(line + 1);
        assertThat(result.verdicts()).extracting(Verdict::status).containsOnly(Status.PENDING);
    }

    @Test
    void namesDamagedLineThatHeldOnlyObservation() throws IOException {
        Path journal = store(PLAIN, "P P?/.1 P? P?/.1 P?").directory().journal();
        Files.writeString(journal, Files.readString(journal).replaceFirst("executed", "exXcuted"));

        assertThat(History.latest(runs).events().damagedLines()).containsExactly(3);
    }

    @Test
    void aLineThatAStopToreIsNoDamage() throws IOException {
        Path journal = store(PLAIN, BASELINE + "p p/0.1").directory().journal();
        Files.writeString(journal, "{\"entry\":\"exec", StandardOpenOption.APPEND);
        assertThat(History.latest(runs).events().damagedLines()).isEmpty();

        try (Journal more = Journal.appendingTo(journal)) {
            more.append(new Entry.Resumed(0));
        }

        assertThat(History.latest(runs).verdicts().getFirst().status()).isEqualTo(Status.LIVE);
    }
}
