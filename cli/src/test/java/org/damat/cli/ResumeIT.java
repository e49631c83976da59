package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.CHECK_A;
import static org.damat.cli.Project.COMPILE;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;
import static org.damat.cli.Project.SHIFT_C;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.testkit.Program;
import org.damat.workspace.files.Workspace;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeIT {
    private static final String JOURNAL = "results/runs/0001/journal.jsonl";

    private Project project;
    private Program stuck;
    private String nap;

    /** Starts a run that fails once with mutant 0, lets mutant 1 live, and then waits in mutant 2. */
    @BeforeEach
    void startARunThatGetsStuck(@TempDir Path folder) {
        nap = "sleep 600." + Math.abs(folder.hashCode());
        project = Project.in(folder)
                .rows(SHIFT_A, SHIFT_B, SHIFT_C)
                .tests("only,100000")
                .compile("echo >> builds; " + COMPILE);
        project.script("echo $1 >> runs; [[ $1 == 2 && ! -e stuck ]] && { setsid -f " + nap + "; touch stuck; " + nap
                + "; }; " + CHECK_A);
        stuck = project.start("run", "--isolation", "none", "--seed", "random");
        project.await("test -e stuck");
    }

    @AfterEach
    void leaveNothingRunning() {
        stuck.stop();
    }

    private Stream<ProcessHandle> naps() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").endsWith(nap));
    }

    private void assertResumesWithoutRedoingFinishedWork() {
        assertThat(project.judged("--resume")).containsExactly("KILLED", "LIVE", "LIVE");
        assertThat(project.read("builds")).hasLineCount(1);
        assertThat(project.read("runs").lines().filter("1"::equals)).hasSize(1);
        assertThat(project.read("runs").lines().filter("0"::equals))
                .as("the failure is repeated")
                .hasSizeGreaterThan(1);
        assertThat(naps()).isEmpty();
    }

    @Test
    void aSignalWritesPartialReportsAndTheRunGoesOnLater() {
        project.shell("kill -TERM " + stuck.process().pid());

        assertThat(stuck.end().withStatus(4)).contains("partial", "--resume");
        assertThat(naps()).isEmpty();
        assertThat(project.column("Status")).containsExactly("PENDING", "LIVE", "PENDING");
        assertResumesWithoutRedoingFinishedWork();
    }

    @Test
    void aRunThatWasKilledInMidLineGoesOn() {
        stuck.process().destroyForcibly();
        stuck.end();
        project.shell("printf '{\"entry\":\"executed\",\"id\":9,\"mut' >> " + JOURNAL);

        project.command("report").withStatus(4);
        assertResumesWithoutRedoingFinishedWork();
        project.command("report").ok();
    }

    @Test
    void aSecondDamatIsRefused() {
        assertThat(project.run().withStatus(2)).contains("already running");
        assertThat(project.damat("generate").withStatus(2)).contains("already running");
    }

    @Test
    void aChangeRefusesTheResume() {
        stuck.stop();
        Map.of("fault_model.csv", "M,3,1,INT,SS,,,,1,,", "tests.csv", "more", Workspace.RUN_TESTS, ":")
                .forEach((file, line) -> {
                    String before = project.read(file);
                    assertThat(project.write(file, before + line)
                                    .run("--resume")
                                    .withStatus(2))
                            .containsPattern("cannot be resumed.*(" + file + "|the fault model|the list of tests)");
                    project.write(file, StringUtils.chop(before));
                });
        assertThat(project.run("--resume", "--seed", "3").withStatus(2))
                .contains("the setting seed")
                .doesNotContain(Workspace.RUN_TESTS);

        project.command("generate").ok();
        assertThat(project.run("--resume").withStatus(2)).contains("cannot be resumed", "the build id");
    }
}
