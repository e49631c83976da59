package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a commit to an archive that a reviewer can open elsewhere, and the loop over the survivors. */
class EvidenceIT {
    @TempDir
    Path folder;

    @Test
    void anArchiveStandsAloneAndSaysWhatWasTested() throws IOException {
        Needs.program("git");
        Project project = Project.in(folder.resolve("project"))
                .configure("program_inputs=subject.c; test_inputs=tests.csv")
                .write(".gitignore", "subject")
                .write("fault_model.csv", """
                        FaultModel,DataItem,Span,Type,FaultClass,Delta,Requirement
                        M,0,1,INT,SS,1,"R-1, R-2"
                        M,1,1,INT,SS,1,R-2""")
                .tests("name,Requirement", "only,R-1");
        String commit = project.shell(
                        "git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm a"
                                + " && git rev-parse HEAD")
                .strip();
        project.run().ok();
        assertThat(project.run().ok()).contains("commit " + commit.substring(0, 10) + " (clean) · gcc", "Reused");

        project.damat("report", "--archive", "results/report.html").withStatus(2);
        assertThat(project.damat("report", "--archive", "../evidence.zip").ok()).doesNotContain("warning");
        project.script("true");
        assertThat(project.damat("report", "--archive", "later.zip").ok())
                .contains("DAMAt_run_tests.sh is not in the archive");
        assertThat(project.run().withStatus(3)).isNotEmpty();
        assertThat(Files.readAllLines(project.root.resolve("results/runs/0003/journal.jsonl"))
                        .getFirst())
                .contains("\"changedFiles\":1,\"untrackedFiles\":1");

        Project.at(folder)
                .shell("rm -r project && '" + Path.of(System.getProperty("java.home"), "bin/jar")
                        + "' xf evidence.zip");
        Project unpacked = Project.at(folder.resolve("damat-run-2"));
        assertThat(unpacked.shell("sha256sum --check SHA256SUMS"))
                .contains(
                        "fault_model.csv: OK",
                        "DAMAt_run_tests.sh: OK",
                        "results/report.html: OK",
                        "0001/journal.jsonl: OK")
                .hasLineCount(Integer.parseInt(
                                unpacked.shell("find . -type f | wc -l").strip())
                        - 1);
        assertThat(unpacked.column("Log"))
                .hasSize(2)
                .allSatisfy(log ->
                        assertThat(unpacked.root.resolve("results/" + log)).isRegularFile());
        assertThat(unpacked.read("results/about_this_run.csv"))
                .contains(commit, unpacked.shell("sha256sum fault_model.csv").substring(0, 64))
                .doesNotContain(folder.toString());
        assertThat(unpacked.read("results/mutation_score_by_requirement.csv"))
                .contains("R-1,1,1,100.0,0,0,0,only", "R-2,2,1,50.0");
        unpacked.command("report").ok();
    }

    @Test
    void aNewTestOnTheSurvivorsShowsItsGainAtOnce() {
        Project project = Project.in(folder).rows(Project.SHIFT_A, Project.SHIFT_B, Project.SHIFT_C);
        project.run().ok();
        project.rows("M,3,1,INT,SS,,,,1,,", Project.SHIFT_A, Project.SHIFT_B, Project.SHIFT_C)
                .tests("only", "new")
                .script("send; [[ $DAMAT_TEST == only ]] || ((b == 20)) || kill -SEGV $$; ((a == 10))");
        String[] gain = {
            "On the 2 mutants that both runs judged, the score went from 0.0% to 50.0%", "from 33.3% to 66.7%"
        };

        assertThat(project.run("--mutants", "live", "--tests", "new").ok())
                .contains(gain)
                .contains("1 by a crash", "check little");
        assertThat(project.column("Status")).containsExactly("PENDING", "PENDING", "KILLED", "LIVE");
        assertThat(project.command("compare").ok()).contains(gain).containsSubsequence("Newly killed (1)", "#2 M[1]");
        assertThat(project.judged("--resume", "--mutants", "live"))
                .containsExactly("PENDING", "PENDING", "KILLED", "LIVE");
    }
}
