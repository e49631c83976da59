package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.damat.reports.Reports;
import org.damat.workspace.files.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a released version has stored must open whole in every later one. These files are never made anew. */
class StoredResultsIT {
    private static final String STORED = Project.HOME + "/cli/src/test/resources/stored/format-1";

    private static final String FORMAT_2 = Project.HOME + "/cli/src/test/resources/stored/format-2";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"run", "merged"})
    void aJournalOfFormatOneGivesItsVerdictsWithTheirGrounds(String name) {
        Project project = Project.at(folder);
        project.shell(
                "mkdir -p results/runs/0001 && cp '" + STORED + "/" + name + ".jsonl' results/runs/0001/journal.jsonl");
        project.command("report").ok();

        assertThat(project.column("Status")).containsExactly("LIVE", "KILLED", "LIVE", "LIVE");
        assertThat(project.column("Evidence").get(1))
                .isEqualTo("0 became 1 at camera.c:16 (applied once); ends_switched_off failed with status 1");
        assertThat(project.column("Advice").get(0)).contains("Camera went from Standby to Standby on shoot");
        assertThat(project.read("results/about_this_run.csv"))
                .contains("Commit,not recorded", "confirm=true", "DAMAt_compile.sh");
    }

    /** Beside each journal lies the detailed_results.csv that its own version made of it. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "format-1/flaky",
                "format-1/errors",
                "format-1/killed-outright",
                "format-1/resumed",
                "format-2/run",
                "format-2/flaky",
                "format-2/errors",
                "format-2/interrupted",
                "format-2/resumed",
                "format-2/merged",
                "format-2/reused"
            })
    void keepsStatusesOfStoredJournal(String name) {
        Project stored = Project.at(Path.of(STORED).getParent());
        Project then = Project.at(folder.resolve("then"))
                .write("results/" + Reports.DETAILS, stored.read(name + ".csv").strip());
        String runNumber = name.endsWith("reused") ? "0002" : "0001";
        Project now = Project.at(folder.resolve("now"))
                .write(
                        "results/runs/" + runNumber + "/journal.jsonl",
                        stored.read(name + ".jsonl").strip());

        assertThat(now.command("report").status()).isIn(0, 4);

        for (String column :
                List.of("Status", "KilledBy", "How", "Before", "After", "TimesApplied", "Reused", "LogEnd")) {
            assertThat(now.column(column)).as(column).isNotEmpty().isEqualTo(then.column(column));
        }
        // The log of a reused execution is linked only if the earlier run is there.
        assertThat(now.column("Log"))
                .isEqualTo(name.endsWith("reused") ? Collections.nCopies(6, "") : then.column("Log"));
    }

    @Test
    void mergesShardsOfFormatTwoAndRejectsResume() {
        Project project = Project.at(folder).write(Workspace.CONFIGURE, "");
        project.shell("for k in 1 2; do mkdir -p results/shards/$k-of-2/0001; cp '" + FORMAT_2
                + "'/shard-$k.jsonl results/shards/$k-of-2/0001/journal.jsonl; done");
        project.command("merge").ok();
        assertThat(project.column("Status"))
                .containsExactly("KILLED", "KILLED", "KILLED", "LIVE", "NOT_APPLIED", "NOT_COVERED");

        Project.in(folder).shell("cp '" + FORMAT_2 + "/interrupted.jsonl' results/runs/0001/journal.jsonl");

        assertThat(project.run("--resume").withStatus(2)).contains("0.2.0", "start a new run");
    }

    @Test
    void shardsOfFormatOneAreMergedAndARunOfItIsNotResumed() {
        Project project = Project.at(folder).write(Workspace.CONFIGURE, "");
        project.shell("for k in 1 2; do mkdir -p results/shards/$k-of-2/0001; cp '" + STORED
                + "'/shard-$k.jsonl results/shards/$k-of-2/0001/journal.jsonl; done");
        project.command("merge").ok();
        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE", "KILLED", "LIVE");

        Project.in(folder).shell("cp '" + STORED + "/killed-outright.jsonl' results/runs/0001/journal.jsonl");

        assertThat(project.run("--resume").withStatus(2)).contains("0.1.0", "start a new run");
    }

    @ParameterizedTest
    @ValueSource(strings = {"format-1", "format-2"})
    void replaysStoredFinding(String version) {
        assertThat(Project.copyOf("examples/fuzz", folder)
                        .command(
                                "replay",
                                "--artifact",
                                Path.of(STORED).resolveSibling(version).toString())
                        .withStatus(1))
                .contains("SIGFPE in set_rate");
    }
}
