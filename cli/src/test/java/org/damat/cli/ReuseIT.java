package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;
import static org.damat.cli.Project.SHIFT_C;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReuseIT {
    private static final String DECLARED =
            "program_inputs=('**/*.c' Makefile); test_inputs='checks/{test}.sh'; export FLAVOUR=$(cat flavour 2>&-)";

    private Project project;

    @BeforeEach
    void runOnce(@TempDir Path folder) {
        project = Project.in(folder)
                .rows(SHIFT_A, SHIFT_B, SHIFT_C)
                .tests("a[1]")
                .configure(DECLARED)
                .write("Makefile", "");
        project.write("checks/a[1].sh", "[[ $a == 10 ]]")
                .script("send; source \"checks/$DAMAT_TEST.sh\"")
                .run()
                .ok();
    }

    /** As "mutant:test". */
    private List<String> reallyRun() throws IOException {
        return project.executions().stream()
                .filter(run -> !run.isControl() && run.origin() == null)
                .map(run -> run.mutant() + ":" + run.test())
                .distinct()
                .toList();
    }

    @Test
    void aNewTestAloneRunsAndOnlyAgainstTheSurvivors() throws IOException {
        project.write("checks/b.sh", "[[ $b == 20 ]]").tests("b", "a[1]");

        assertThat(project.run().ok()).contains("Reused from earlier runs");
        assertThat(project.column("Status")).containsExactly("KILLED", "KILLED", "LIVE");
        assertThat(reallyRun()).containsExactlyInAnyOrder("1:0", "2:0");

        project.rows("M,3,1,INT,SS,,,,1,,", SHIFT_A, SHIFT_B, SHIFT_C).run().ok();
        assertThat(reallyRun()).containsExactlyInAnyOrder("0:0", "0:1");
        assertThat(project.column("Reused")).containsExactly("", "run 1", "run 1, run 2", "run 1, run 2");
        assertThat(project.root.resolve("results").resolve(project.column("Log").get(1)))
                .exists();
    }

    /** Each change stays, so that each run differs from the one before it in just that change. */
    @Test
    void anyChangeMakesItAllRunAgain() throws IOException {
        for (String change : List.of(
                "echo >> subject.c",
                "mkdir deep; touch deep/new.c",
                "echo >> Makefile",
                "touch undeclared.h",
                "echo '#include \"../table.def\"' > deep/new.c; touch table.def",
                "echo >> table.def",
                "touch undeclared.mk",
                "echo >> checks/a*",
                "echo >> DAMAt_compile.sh",
                "echo other > flavour",
                "echo seed=1 >> DAMAt_configure.sh")) {
            project.shell(change);
            assertNothingIsReused(change);
        }
        assertNothingIsReused("a flag", "--no-reuse");
        assertNothingIsReused("the memory", "--memory", "4000");
        assertNothingIsReused("a setting", "--padding", "1");
        project.configure("").run().ok();
        assertNothingIsReused("no declared inputs");
    }

    private void assertNothingIsReused(String change, String... flags) throws IOException {
        project.run(flags).ok();
        assertThat(project.column("Reused")).as(change).containsOnly("");
        assertThat(reallyRun()).as(change).hasSize(3);
    }

    @Test
    void reusesNothingAfterChangeOfEnvironmentOtherThanSession() throws IOException {
        project.variable("CFLAGS", "-O1").run().ok();
        assertThat(project.variable("GITHUB_RUN_ID", "2").run().ok()).contains("Reused from earlier runs");

        project.variable("CFLAGS", "-DNDEBUG");

        assertNothingIsReused("CFLAGS");
    }

    @Test
    void aWeakenedTestLosesItsKill() {
        assertThat(project.write("checks/a[1].sh", ":").judged()).containsOnly("LIVE");
    }

    @Test
    void whatChangedDuringARunIsNotReusedEvenIfItIsChangedBack() throws IOException {
        project.compile("[[ -e once ]] || { touch once; echo edit > Makefile; }; " + Project.COMPILE)
                .run()
                .ok();
        project.write("Makefile", "").run().ok();

        assertThat(reallyRun()).hasSize(3);
    }

    @Test
    void aGlobThatMatchesNothingIsRefused() {
        assertThat(project.run("--program-inputs", "sorce/*.c").withStatus(2)).contains("'sorce/*.c' matches no file");
    }
}
