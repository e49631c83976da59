package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;
import static org.damat.cli.Project.SHIFT_C;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayAndCompareIT {
    private Project project;

    @BeforeEach
    void makeAProject(@TempDir Path folder) {
        project = Project.in(folder);
    }

    @Test
    void aReplayShowsTheOutputAndDrawsWhatTheRunDrew() {
        project.rows("M,0,1,INT,INV,0,2000000000,,,,").tests("lax", "strict");
        project.script("send; echo saw $a; [[ $DAMAT_TEST == lax || $a == 10 ]]")
                .run("--seed", "random")
                .ok();
        String drawn = project.column("After").get(0);
        String results = project.shell("find results -type f | sort | xargs cat | cksum");

        assertThat(project.command("replay", "--mutant", "0").ok())
                .contains("saw " + drawn, "10 became " + drawn, "strict failed with status 1");
        assertThat(project.command("replay", "--mutant", "0", "--test", "lax").ok())
                .contains("lax passed");
        assertThat(project.shell("find results -type f | sort | xargs cat | cksum"))
                .isEqualTo(results);
        assertThat(project.command("replay", "--mutant", "1").withStatus(2)).contains("from 0 to 0");
        assertThat(project.command("replay", "--mutant", "0", "--test", "other").withStatus(2))
                .contains("lax, strict");
    }

    @Test
    void aReplayTriesATestThatWasWrittenSinceTheRun() {
        project.run().ok();
        project.tests("only", "new").script("send; [[ $b == 20 ]]");

        assertThat(project.command("replay", "--mutant", "1", "--test", "new").ok())
                .contains("new failed");
    }

    @Test
    void theDebugShellHasTheMutantActive() {
        project.run().ok();
        project.variable("SHELL", "/bin/bash");

        assertThat(project.shell("echo 'echo $DAMAT_TEST; ./subject' | $damat replay --mutant 1 --debug"))
                .containsSubsequence("bash DAMAt_run_tests.sh 1 ", "only\n10 21 30 40\n", "20 became 21");
    }

    @Test
    void aComparisonMatchesMutantsByDefinition() {
        project.rows(SHIFT_A, SHIFT_B, SHIFT_C).run().ok();
        assertThat(project.command("compare").withStatus(2)).contains("no run before it");
        project.rows("M,3,1,INT,IV,,,,,,7", SHIFT_A, SHIFT_B)
                .script("send; [[ $b == 20 && $d == 40 ]]")
                .run()
                .ok();

        assertThat(project.command("compare").ok())
                .containsPattern("Mutation score +33.3% +66.7% +\\+33.3")
                .containsSubsequence(
                        "Newly killed (1)",
                        "#2 M[1] SS",
                        "Newly live (1)",
                        "#1 M[0] SS",
                        "Added (1)",
                        "#0 M[3] IV",
                        "Removed (1)",
                        "#2 M[2] SS");

        project.run().ok();
        assertThat(project.command("compare").ok()).contains("No verdict changed");
        assertThat(project.damat("compare", "--from", "3", "--to", "1").ok())
                .containsSubsequence("Newly killed (1)", "#0 M[0] SS", "Newly live");
        project.damat("compare", "--from", "9").withStatus(2);
    }

    @Test
    void aPartialRunSaysSoAndIsNeverComparedAsAWholeOne() {
        project.tests("strict", "lax")
                .script("send; [[ $DAMAT_TEST == lax || $a == 10 ]]")
                .run()
                .ok();

        assertThat(project.run("--tests", "lax", "--fail-on-regression").ok())
                .contains("partial", "cannot rule out")
                .doesNotContain("-50.0");
        assertThat(project.command("compare").ok())
                .contains("Run 2 (partial)", "No verdict changed")
                .doesNotContain("-50.0");
        assertThat(project.script("send").run("--fail-on-regression").withStatus(1))
                .contains("killed in run 1 and no longer: #0");
    }
}
