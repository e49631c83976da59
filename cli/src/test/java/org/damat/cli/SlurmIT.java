package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Slurm. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SlurmIT {
    private static final List<String> VERDICTS = List.of("KILLED", "LIVE", "LIVE", "KILLED", "LIVE", "LIVE");

    private Path clusterFolder;
    private Program cluster;

    @TempDir
    Path folder;

    @BeforeAll
    void findAPlace(@TempDir Path place) {
        clusterFolder = place;
    }

    /** Here, so that each test is reported as skipped where there can be no cluster. */
    @BeforeEach
    void startTheClusterOnce() {
        Needs.that("Slurm is installed", "command -v sbatch && ls /usr/sbin/slurmd /usr/sbin/slurmctld");
        Needs.that("root may make namespaces", "unshare --net --pid --fork --mount-proc ip link set lo up");
        Project.needSandbox();
        if (cluster != null) {
            return;
        }
        cluster = Program.start(
                clusterFolder,
                Map.of(),
                List.of(Project.HOME.resolve("cli/src/test/resources/slurm.sh").toString()));
        Project.at(clusterFolder).await("[[ -f ready ]]");
    }

    @AfterAll
    void stopTheCluster() throws IOException {
        if (cluster != null) {
            cluster.process().getOutputStream().close();
            cluster.end();
        }
    }

    /** Task 2 has mutants 1, 3 and 5. A test of mutant 3 waits for as long as there is a file called hold. */
    private Project project() {
        return Project.in(folder.resolve("100% shared"))
                .variable("PATH", clusterFolder.resolve("bin") + ":" + System.getenv("PATH"))
                .variable("SQUEUE_PARTITION", "none")
                .configure("on=slurm\nshards=2\njobs=1")
                .compile("echo built >> builds; " + Project.COMPILE)
                .rows(
                        Project.SHIFT_A,
                        Project.SHIFT_B,
                        Project.SHIFT_C,
                        "M,0,1,INT,SS,,,,2,,",
                        "M,1,1,INT,SS,,,,2,,",
                        "M,2,1,INT,SS,,,,2,,")
                .tests("only,30000")
                .script("[[ $1 == 3 && -f hold ]] && sleep 100.7; " + Project.CHECK_A);
    }

    private static Program startHeld(Project project) {
        Program run = project.write("hold", "").start("run");
        project.await("pgrep -xf 'sleep 100.7'");
        project.shell("rm hold");
        return run;
    }

    private static String queue(Project project) {
        return project.shell("env -u SQUEUE_PARTITION squeue --noheader --array --format='%F_%K %P'")
                .strip();
    }

    @Test
    void aTaskThatIsCancelledHalfwayIsRunAgainAndRedoesNothing() {
        Project project = project().configure("on=slurm\nshards=2\njobs=1\nsbatch_options='--partition=long --time=5'");
        Program run = startHeld(project);
        String task = queue(project)
                .lines()
                .filter(line -> line.contains("_2 "))
                .findFirst()
                .orElseThrow();
        assertThat(project.shell("scontrol show job " + task.split(" ")[0])).contains("ArrayTaskThrottle=2");
        project.shell("scancel " + task.split(" ")[0]);

        assertThat(run.end().ok()).contains("Submitted task 1-2 of 2", "Submitted again, as unfinished: task 2 of 2");
        assertThat(task).endsWith(" long");
        assertThat(project.column("Status")).isEqualTo(VERDICTS);
        assertThat(project.read("builds")).hasLineCount(1);
        assertThat(project.shell("ls results/runs/0001/tasks/2/0001/logs/mutant-1"))
                .hasLineCount(1);
        assertThat(project.root.resolve("results/" + project.column("Log").get(3)))
                .exists();
    }

    @Test
    void ctrlCCancelsTheArrayAndResumingFinishesIt() {
        Project project = project();
        Program run = startHeld(project);
        project.shell("kill -INT " + run.process().pid());

        assertThat(run.end().withStatus(4)).contains("2/2 is missing or unfinished");
        assertThat(queue(project)).isEmpty();
        assertThat(project.judged("--resume")).isEqualTo(VERDICTS);
    }

    @Test
    void anArrayOutlivesItsLoginShellAndIsFoundAgain() {
        Project project = project();
        Program run = startHeld(project);
        project.shell("kill -HUP " + run.process().pid());
        run.end();

        for (String command : List.of("run", "generate", "merge", "fuzz", "replay --mutant 0")) {
            assertThat(project.damat(command.split(" ")).withStatus(2))
                    .as(command)
                    .contains("still has tasks in Slurm");
        }
        Program resumed = project.start("run", "--resume");
        project.await("grep -q Mutants " + resumed.output());
        project.shell("pkill -xf 'sleep 100.7'");

        assertThat(resumed.end().ok()).doesNotContain("Submitted");
        assertThat(project.column("Status")).isEqualTo(VERDICTS);
    }

    @Test
    void tasksBuildEachMutantInCopiesOfTheirOwn() {
        Project project = project();

        assertThat(project.judged("--build", "per-mutant")).isEqualTo(VERDICTS);
        assertThat(project.root.resolve("subject")).doesNotExist();
    }

    @Test
    void whatSlurmRefusesIsExplainedAndATaskThatAlwaysFailsIsGivenUp() {
        Project project = project();

        assertThat(project.run("--shards", "6").withStatus(2)).contains("MaxArraySize");
        assertThat(project.run("--isolation", "none", "--sbatch-options=--export=ALL,JAVA_HOME=/nowhere")
                        .withStatus(4))
                .contains("The array has one task", "Gave up on task 1 after 4 tries", "there is no java");
    }
}
