package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;
import static org.damat.cli.Project.SHIFT_C;

import java.nio.file.Path;
import java.util.Collections;
import org.damat.testkit.Program;
import org.damat.workspace.files.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Verdicts on suites that are not clean, through real processes. The rules themselves are tested in the engine. */
class UnreliableSuitesIT {
    private static final String SHIFT_D = "M,3,1,INT,SS,,,,1,,";

    /** Counts the executions of a run in place, and leaves the number of this one in $n. */
    private static final String COUNT = "echo >> count; n=$(wc -l < count); ";

    private Project project;

    @BeforeEach
    void makeAProject(@TempDir Path folder) {
        project = Project.in(folder).rows(SHIFT_A, SHIFT_B, SHIFT_C, SHIFT_D);
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "none"})
    void aLockThatACrashLeavesKillsNoOtherMutant(String isolation) {
        project.script(
                "send; rm lock 2>/dev/null && exit 1; touch lock; [[ $a == 10 && $c == 30 ]] || kill -SEGV $$; rm lock");

        assertThat(project.judged("--isolation", isolation)).containsExactly("KILLED", "LIVE", "KILLED", "LIVE");
    }

    @Test
    void anOutageKillsNothingAndIsReported() {
        String output = project.script(COUNT + "send; ((n < 3 || n > 9)) && [[ $a == 10 ]]")
                .run("--isolation", "none")
                .ok();

        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE", "LIVE", "LIVE");
        assertThat(output).contains("1 outage");
    }

    @ParameterizedTest
    @CsvSource({
        Workspace.BEFORE_TEST + ", 2",
        Workspace.BEFORE_TEST + ", 4",
        Workspace.AFTER_TEST + ", 3",
        Workspace.AFTER_TEST + ", 5"
    })
    void oneFailureOfAScriptAroundTheTestChangesNoVerdict(String script, int failing) {
        project.write(script, COUNT + "((n != " + failing + "))").script("send; ((a + b + c == 60))");

        assertThat(project.judged()).containsExactly("KILLED", "KILLED", "KILLED", "LIVE");
    }

    @Test
    void surroundingsThatStayDownStopTheRunWhichThenGoesOn() {
        project.write(Workspace.BEFORE_TEST, COUNT + "((n < 5)) || [[ -e fixed ]]");

        assertThat(project.run().withStatus(4))
                .contains("Trying again", "The run stopped", Workspace.BEFORE_TEST, "likely killed");
        assertThat(project.write("fixed", "").judged("--resume")).containsExactly("KILLED", "LIVE", "LIVE", "LIVE");
    }

    @Test
    void aFlakyTestGoesOnJudgingAndItsRateIsReported() {
        String output = project.script(COUNT + "send; ((n % 4)) && [[ $a == 10 ]]")
                .run("--isolation", "none")
                .ok();

        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE", "LIVE", "LIVE");
        assertThat(output)
                .containsPattern("only is flaky: it failed by itself in \\d+ of \\d+ runs")
                .containsPattern("cost this run \\d+ extra");
        assertThat(project.read("results/unreliable_tests.csv")).contains("\nonly,");
    }

    @Test
    void aMutantThatOneTestPassesAndAnotherNeverAnswersIsAnErrorUntilThatIsFixed() {
        project.rows(SHIFT_A).tests("weak", "silent").script("""
                send
                [[ $a == 10 || $DAMAT_TEST == weak || -e fixed ]] &&
                  echo "$1;COMPILED;$DAMAT_TEST;PASSED;LIVE;1" >> results/run_$1/main.csv""");

        assertThat(project.run("--isolation", "none").withStatus(4)).contains("#0 ERROR", "silent gave no answer");
        assertThat(project.write("fixed", "").judged("--resume")).containsExactly("LIVE");
    }

    @Test
    void aTestThatPassesAfterOurDeadlineKillsNothingAndOneThatHangsAfterItsRowDoes() {
        project.rows(SHIFT_A, SHIFT_B).script("""
                send
                echo "$1;COMPILED;$DAMAT_TEST;PASSED;LIVE;1" >> results/run_$1/main.csv
                [[ $a == 10 ]] || sleep 2.5
                [[ $b == 20 ]] || sleep 600""");

        assertThat(project.judged("--hang-limit", "4s")).containsExactly("LIVE", "KILLED");
        assertThat(project.column("Evidence"))
                .satisfiesExactly(
                        slow -> assertThat(slow).contains("though only took"),
                        hang -> assertThat(hang).endsWith("timed out after 4.0 s"));
    }

    @Test
    void aMutantThatAppliesOnlySometimesIsRunUntilItHas() {
        project.rows(Collections.nCopies(4, "M,0,1,INT,FVAT,,,100,1,,").toArray(String[]::new))
                .script(COUNT + "sent=$((n % 3 == 1 ? 200 : 1)); send $sent; ((a == sent))");

        assertThat(project.judged("--isolation", "none")).containsOnly("KILLED");
    }

    @Test
    void aFailedAssertIsAFailureAChangeThatUndoesItselfSaysSoAndADeathInTheProbeIsNoKill() {
        project.rows(SHIFT_A, "Twice,0,1,INT,BF,0,0,,,-1,1", "Fixed,0,1,INT,SS,,,,1,,")
                .script("./subject")
                .write("subject.c", """
                #include <assert.h>
                #include "FAQAS_dataDrivenMutator.h"
                static const int fixed[1] = {1};
                int main(void) {
                  int a[1] = {1}, b[1] = {1}, c[1] = {1}, *volatile unseen = (int *)fixed;
                  mutate_FM_M(a);
                  mutate_FM_Twice(b);
                  mutate_FM_Twice(b);
                  mutate_FM_Fixed(c);
                  mutate_FM_Fixed(unseen);
                  assert(a[0] == 1 && b[0] == 1);
                }""");

        project.run().withStatus(4);

        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE", "ERROR");
        assertThat(project.column("How").getFirst()).isEqualTo("failed");
        assertThat(project.column("Advice").get(1)).contains("Occurrence");
        assertThat(project.column("Evidence").get(2)).contains("inside the probe");
    }

    @Test
    void aDamagedLineIsNamedAndItsWorkIsDoneAgain() {
        project.tests("weak", "strong")
                .script("send; [[ $a == 10 || $DAMAT_TEST == weak ]]")
                .run()
                .ok();
        String line = project.shell(
                "j=results/runs/0001/journal.jsonl; n=$(grep -n '\"mutant\":-2,\"test\":1,.*wouldApply' $j"
                        + " | cut -d: -f1); sed -i \"${n}s/PASSED/SKIPPED/\" $j; echo $n");

        assertThat(project.command("report").withStatus(4)).contains("damaged in line " + line.strip());
        assertThat(project.column("Status")).doesNotContain("LIVE");
        assertThat(project.judged("--resume")).containsExactly("KILLED", "LIVE", "LIVE", "LIVE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "KILL"})
    void aStoppedRunLeavesNoMutantInTheProgramOrTheNextCommandSaysSo(String signal) {
        Program run = project.tests("only,100000")
                .script("send; [[ $1 == 1 ]] && touch stuck && sleep 600; :")
                .start("run", "--build", "per-mutant", "--isolation", "none");
        project.await("test -e stuck");
        project.shell("kill -" + signal + " " + run.process().pid());
        run.end();

        boolean mutated = !project.shell("./subject").equals("10 20 30 40\n");
        assertThat(mutated).isEqualTo(signal.equals("KILL"));
        assertThat(project.command("check").ok().contains("may have a mutant fixed in it"))
                .isEqualTo(mutated);
    }

    @Test
    void onlyTheLogsThatAVerdictRestsOnAreKept() {
        project.rows(SHIFT_B)
                .tests("a", "b", "c", "d")
                .script("send; echo talk; [[ $DAMAT_TEST != c ]] || send")
                .run()
                .ok();

        assertThat(project.shell("cd results; ls runs/0001/logs/mutant-0/*").strip())
                .isEqualTo(project.column("Log").getFirst())
                .endsWith("-c.log");
        assertThat(project.shell("ls results/runs/0001/logs/unmutated")).hasLineCount(1 + 4);
    }
}
