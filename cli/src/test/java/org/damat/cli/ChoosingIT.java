package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.CHECK_A;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;
import static org.damat.cli.Project.SHIFT_C;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.damat.engine.journal.Execution;
import org.damat.workspace.files.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChoosingIT {
    private Project project;

    @BeforeEach
    void makeAProject(@TempDir Path folder) {
        project = Project.in(folder);
    }

    @Test
    void testsAreChosenByNameGlobOrTagAndMutantsByIdModelOrClass() throws IOException {
        project.tests("rdp_open,,RDP", "rdp_soak,,rdp slow", "Ping", "other")
                .rows(SHIFT_A, SHIFT_B, "M,0,1,INT,IV,,,,,,1", "N,0,1,INT,SS,,,,1,,");

        assertThat(project.run("--tests", "Rdp, p*, !SLOW", "--mutants", "m,!1-1")
                        .ok())
                .contains("This run is partial");
        assertThat(project.result().suite().names(test -> true)).containsExactly("rdp_open", "Ping");
        assertThat(project.column("Status")).containsExactly("KILLED", "PENDING", "KILLED", "PENDING");
        assertThat(project.judged("--mutants", "iv,3")).containsExactly("PENDING", "PENDING", "KILLED", "NOT_COVERED");
        assertThat(project.run("--tests", "rpd").withStatus(2)).contains("'rpd' matches nothing");
    }

    @Test
    void aClassicVariableCalledTestsNarrowsNothing() {
        assertThat(project.configure("tests=$(pwd)/tests; mutants=0").judged()).containsExactly("KILLED", "LIVE");
    }

    @Test
    void theSeedDecidesAShuffledOrder() throws IOException {
        project.rows(Collections.nCopies(12, SHIFT_B).toArray(String[]::new));
        List<List<Integer>> orders = new ArrayList<>();
        for (String seed : List.of("1", "1", "2")) {
            project.run("--shuffle", "--seed", seed, "--jobs", "1").ok();
            orders.add(project.executions().stream()
                    .map(Execution::mutant)
                    .filter(id -> id >= 0)
                    .toList());
        }

        assertThat(orders.get(0)).hasSize(12).isEqualTo(orders.get(1)).isNotEqualTo(orders.get(2));
    }

    @Test
    void repeatsNameTheMutantsWhoseVerdictDependsOnTheDraw() {
        project.rows(SHIFT_A, "M,1,1,INT,INV,0,1,,,,", SHIFT_C).script("send; [[ $a == 10 && $b != 0 ]]");

        assertThat(project.run("--repeat", "6", "--seed", "3").ok())
                .containsPattern(
                        "Over seeds 3 to 8, these verdicts depend on the draw: #1 \\(\\d killed, \\d live\\)\\.");
    }

    @Test
    void aGateThatAnEarlierRunOfTheSeriesMissedIsMissedInTheLastReport() {
        project.rows(SHIFT_A)
                .script("send; [[ $a == 10 || $DAMAT_SEED == 0 ]]")
                .run("--repeat", "2", "--min-score", "50")
                .withStatus(1);

        assertThat(project.command("report", "--min-score", "50").withStatus(1))
                .contains("the minimum is 50%, in run 1");
    }

    @Test
    void aRunThatBuildsEachMutantIsNotResumedOnEditedSource() {
        project.tests("only,100000").script("[[ $1 == 1 ]] && sleep 600; " + CHECK_A);
        project.run("--build", "per-mutant", "--time-limit", "2s").withStatus(4);
        project.shell("echo >> subject.c");

        assertThat(project.run("--resume").withStatus(2)).contains("subject.c changed");
    }

    @Test
    void aTimeLimitStopsARunThatThenGoesOn() {
        project.tests("only,100000").script("[[ $1 == 1 && ! -e go ]] && sleep 600; " + CHECK_A);

        assertThat(project.run("--time-limit", "3s").withStatus(4)).contains("--resume");
        assertThat(project.write("go", "").judged("--resume")).containsExactly("KILLED", "LIVE");
    }

    @Test
    void scriptsRunBeforeAndAfterEachTestEvenOneThatTimesOut() {
        project.rows(SHIFT_A)
                .script("echo -n ' test ' >> calls; kill -0 $(cat simulator) && send; [[ $a == 10 ]] || sleep 600");
        project.write(Workspace.BEFORE_TEST, "echo -n \"<$DAMAT_TEST\" >> calls; sleep 600 & echo $! > simulator");
        project.write(Workspace.AFTER_TEST, "echo \"$1>\" >> calls");

        assertThat(project.run("--no-confirm").ok()).contains("one test at a time");
        assertThat(project.column("How")).containsExactly("timeout");
        assertThat(project.read("calls")).isEqualTo("<only test -2>\n<only test -2>\n<only test 0>\n<only test 1>\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {Workspace.BEFORE_TEST, Workspace.AFTER_TEST})
    void aFailureOfSuchAScriptIsNoKill(String script) {
        assertThat(project.write(script, "./subject; [[ $1 != 1 ]]").run().withStatus(4))
                .contains(script);
        assertThat(project.column("Status")).containsExactly("KILLED", "ERROR");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "8"})
    void aMatrixShowsWhatEachTestIsWorth(String jobs) {
        project.rows(SHIFT_A, SHIFT_B, SHIFT_C).tests("a", "ab", "c", "none");
        project.script(
                "send; send; case $DAMAT_TEST in a) ((a == 10)) ;; ab) ((a + b == 30)) ;; c) ((c == 30)) ;; esac");

        assertThat(project.run("--matrix", "--jobs", jobs).ok()).contains("kill nothing: none", "kills as much: ab, c");
        assertThat(project.shell("cd results; cat kill_matrix.csv test_effectiveness.csv probe_calls.csv"))
                .isEqualTo("""
                MutationOpt,a,ab,c,none
                0,KILLED,KILLED,LIVE,LIVE
                1,LIVE,KILLED,LIVE,LIVE
                2,LIVE,LIVE,KILLED,LIVE
                Test,Applied,Kills,UniqueKills,InSmallSet,UniquelyKilled
                a,3,1,0,no,
                ab,3,2,1,yes,1
                c,3,1,1,yes,2
                none,3,0,0,no,
                FaultModel,Test,Calls
                M,a,2
                M,ab,2
                M,c,2
                M,none,2
                """);
        project.run().ok();
        assertThat(project.root.resolve("results/kill_matrix.csv")).doesNotExist();
    }
}
