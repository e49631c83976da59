package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.CHECK_A;
import static org.damat.cli.Project.COMPILE;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;
import static org.damat.cli.Project.SHIFT_C;

import java.io.IOException;
import java.nio.file.Path;
import org.damat.engine.journal.Execution;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictsIT {
    private static final String CLASSIC_SCRIPT = """
            while IFS=, read -r name ms; do
              echo -n "$1;COMPILED;$name;" >> "$3/results/run_$1/main.csv"
              send
              %s
              echo "$answer;5" >> "$3/results/run_$1/main.csv"
            done < "$2"
            exit 0""";

    private Project project;

    @BeforeEach
    void makeAProject(@TempDir Path folder) {
        project = Project.in(folder);
    }

    @Test
    void killsMutantThatAbortsCrashesOrHangsTestButNotOneThatSkipsIt() {
        project.rows(SHIFT_A, SHIFT_B, SHIFT_C, "M,3,1,INT,SS,,,,1,,")
                .tests("only,8")
                .script("""
                send
                [[ $a == 10 ]] || kill -ABRT $$
                [[ $b == 20 ]] || kill -SEGV $$
                [[ $c == 30 ]] || sleep 600
                [[ $d == 40 ]] || exit 77""");

        assertThat(project.judged()).containsExactly("KILLED", "KILLED", "KILLED", "LIVE");
        assertThat(project.column("How")).containsExactly("crashed", "crashed", "timeout", "");
        assertThat(project.column("Evidence").getLast()).contains("only skipped with the mutant");
    }

    @ParameterizedTest
    @CsvSource({"1, failed with status 1", "124, timed out"})
    void aTestThatFailsUnmutatedStopsTheRunWithItsNameAndLog(int status, String how) {
        project.tests("fine", "bad one")
                .script("send; [[ $DAMAT_TEST == fine ]] || { echo the reason; exit " + status + "; }");

        assertThat(project.run().withStatus(3)).contains("test 'bad one' " + how, "| the reason");
        assertThat(project.root.resolve("results/detailed_results.csv")).doesNotExist();
    }

    @Test
    void aCompileScriptThatFailsStopsTheRunWithItsLog() {
        assertThat(project.write("subject.c", "not C").run().withStatus(3)).contains("does not build", "subject.c:1");
    }

    @Test
    void anOldBinaryLeftByASilentBuildFailureGivesNoVerdict() {
        project.compile(COMPILE + "; exit 0").run().ok();

        assertThat(project.write("subject.c", "not C").run().withStatus(3))
                .contains("an old binary ran", "subject.c:1");
    }

    @Test
    void anOldBinaryBuiltByHandGivesNoVerdictWhereTheHeaderIsOurs() {
        project.configure("header_dir=.")
                .compile(COMPILE + "; exit 0")
                .shell("$damat generate && bash DAMAt_compile.sh -2");

        assertThat(project.write("subject.c", "not C").run().withStatus(3)).contains("an old binary ran");
    }

    @ParameterizedTest
    @CsvSource({"auto, exit 0", "none, exit 0", "auto, exit 1", "none, rm subject"})
    void aMutantThatDoesNotBuildIsAnError(String isolation, String failure) {
        project.compile("if [[ $1 == 1 ]]; then " + failure + "; else " + COMPILE + "; fi");

        assertThat(project.run("--build", "per-mutant", "--isolation", isolation)
                        .withStatus(4))
                .contains("#1 ERROR");
        assertThat(project.column("Status")).containsExactly("KILLED", "ERROR");
    }

    @Test
    void aHeaderCopiedByHandWorksUntilTheFaultModelChanges() {
        project.compile("cd src && " + COMPILE + " && mv subject ..")
                .shell("$damat generate && mkdir src && cp subject.c FAQAS_*.h src");

        assertThat(project.run().ok()).contains("copied by hand", "header_dir");
        assertThat(project.rows(SHIFT_C).run().withStatus(3)).contains("older or other fault model", "header_dir");
        assertThat(project.judged("--header-dir", "src")).containsExactly("LIVE");
    }

    @Test
    void theHeaderOfClassicIsRecognised() {
        project.compile("cd src && " + COMPILE + " && mv subject ..").shell("mkdir src && cp subject.c src");
        project.write(
                "src/FAQAS_dataDrivenMutator.h",
                "#define mutate_FM_M(b) fputs(\"0\", fopen(getenv(\"FAQAS_COVERAGE_FILE\"), \"a\"))");

        assertThat(project.run().withStatus(3)).contains("header of classic DAMAt", "header_dir");
        assertThat(project.judged("--header-dir", "src")).containsExactly("KILLED", "LIVE");
        assertThat(project.read("src/FAQAS_dataDrivenMutator.h.bak")).contains("FAQAS_COVERAGE_FILE");
    }

    @Test
    void aProgramBuiltWithoutProbesIsNamedAsSuch() {
        assertThat(project.compile("gcc subject.c -o subject").run().withStatus(3))
                .contains("no test reaches a probe", "-DMUTATIONOPT");
    }

    @Test
    void aBuildLeftAtMinusOneIsRebuiltByAMakeThatKnowsOnlyTheHeader() {
        Needs.program("make");
        project.write(
                "Makefile",
                "subject: subject.c FAQAS_dataDrivenMutator.h\n\tgcc -DMUTATIONOPT=$(MUTATIONOPT) $< -o $@");
        project.compile("make").shell("$damat generate && make MUTATIONOPT=-1");

        assertThat(project.judged()).containsExactly("KILLED", "LIVE");
    }

    @Test
    void aMutantThatWouldChangeNothingIsNotAppliedAndNotRun() throws IOException {
        project.rows(
                "M,0,1,INT,FVAT,,,99,1,,",
                "M,0,1,INT,IV,,,,,,10",
                "M,0,1,INT,HV,,,,,,3",
                "Other,0,1,INT,SS,,,,1,,",
                "M,0,1,INT,SS,,,,0,,");

        assertThat(project.judged())
                .containsExactly("NOT_APPLIED", "NOT_APPLIED", "NOT_APPLIED", "NOT_COVERED", "INVALID");
        assertThat(project.executions()).allMatch(Execution::unmutated);
        assertThat(project.read("results/mutation_sum_up.csv")).contains("\n2,1,0.5\n", "\n3,0,0.0\n", "\n0,0,NA\n");
    }

    @Test
    void noTestIsSkippedForAValueThatVaries() {
        // Unmutated, the value varies below the threshold. Only with the mutant does it happen to be above.
        project.rows("M,0,1,INT,FVAT,,,1000000000,1,,");
        project.script("sent=$((10#$(date +%N))); (($1 < 0)) || sent=1000000005; send $sent; [[ $a == \"$sent\" ]]");

        assertThat(project.judged()).containsExactly("KILLED");
    }

    @Test
    void aFailureWithNothingAppliedIsNoKill() {
        project.script("[[ $1 == 1 ]] && exit 1; " + CHECK_A).run().withStatus(4);

        assertThat(project.column("Status")).containsExactly("KILLED", "ERROR");
    }

    @ParameterizedTest
    @ValueSource(strings = {"start-up", "child"})
    void aProbeThatFiresOnlyAtStartUpOrInAChildCounts(String when) {
        assertThat(project.configure("export WHEN=" + when).judged()).containsExactly("KILLED", "LIVE");
    }

    @Test
    void twoBinariesEachKillTheirOwnMutant() {
        project.compile(COMPILE + " && mv subject one && " + COMPILE + " && mv subject two")
                .tests("one", "two");
        project.script("case $DAMAT_TEST in one) [[ $(./one) == 10* ]] ;; two) [[ $(./two) == *20* ]] ;; esac");

        assertThat(project.judged()).containsExactly("KILLED", "KILLED");
        assertThat(project.column("KilledBy")).containsExactly("one", "two");
    }

    @ParameterizedTest
    @CsvSource({"auto, auto", "none, 1", "none, 4"})
    void aClassicScriptAnswersByItsRowAndATornOneIsNeverAPass(String isolation, String jobs) {
        project.rows(SHIFT_A, SHIFT_B, SHIFT_C, "M,3,1,INT,SS,,,,1,,", "M,3,1,INT,SS,,,,2,,")
                .tests("one", "two");
        project.script(CLASSIC_SCRIPT.formatted("""
                answer='PASSED;LIVE'
                [[ $a == 10 ]] || answer='FAILED;KILLED'
                [[ $b == 20 ]] || answer='TIMEOUT;KILLED_139'
                [[ $c == 30 ]] || exit 0
                [[ $d == 42 ]] && sleep 600"""));
        project.write("results/run_0/main.csv", "from classic")
                .run("--isolation", isolation, "--jobs", jobs)
                .withStatus(4);

        assertThat(project.column("Status")).containsExactly("KILLED", "KILLED", "ERROR", "LIVE", "KILLED");
        assertThat(project.column("How")).containsExactly("failed", "crashed", "", "", "timeout");
        assertThat(project.shell("cat results/run_0*/main.csv")).isEqualTo("from classic\n");
    }

    @Test
    void aSkippedTestJudgesNothingAndIsNamed() {
        project.tests("only", "board").script("[[ $DAMAT_TEST == board ]] && exit 77; " + CHECK_A);

        assertThat(project.run().ok()).containsPattern("Skipped.*: board");
        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE");
    }

    @Test
    void aMutantStopsAtItsFirstKillWhichIsRepeatedUnlessConfirmationIsOff() throws IOException {
        project.rows(SHIFT_A).tests("one", "two", "three").run("--jobs", "1").ok();
        assertThat(project.executions())
                .filteredOn(run -> !run.isControl())
                .hasSizeGreaterThan(1)
                .allMatch(run -> run.test() == 0);

        project.run("--jobs", "1", "--no-confirm").ok();
        assertThat(project.executions()).extracting(Execution::mutant).containsExactly(-2, -2, -2, -2, -2, -2, 0, 0);
        assertThat(project.executions().getLast().nullMutant()).isTrue();
    }
}
