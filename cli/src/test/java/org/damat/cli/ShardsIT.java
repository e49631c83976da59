package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardsIT {
    private static final List<String> COLUMNS = List.of("Status", "KilledBy", "How", "Evidence", "Advice");

    @TempDir
    Path folder;

    /** A checkout on one more machine. */
    private Project machine(String name) {
        return Project.in(folder.resolve(name))
                .configure("header_dir=$(pwd)")
                .rows(
                        Project.SHIFT_A,
                        Project.SHIFT_B,
                        Project.SHIFT_C,
                        "M,0,1,INT,FVAT,,,99,1,,",
                        "M,0,1,INT,SS,,,,0,,",
                        "N,0,1,INT,SS,,,,1,,")
                .tests("a,10", "b,10")
                .script("send; if [[ $DAMAT_TEST == a ]]; then [[ $a == 10 ]]; else [[ ! -f skip ]] || exit 77;"
                        + " [[ $b == 20 ]]; fi");
    }

    private String shard(String name, String... flags) {
        machine(name).run(flags).ok();
        return folder.resolve(name + "/results").toString();
    }

    @Test
    void mergedShardsGiveTheReportsAndGatesOfOneRunAndAMissingOneIsPending() {
        Project single = machine("single");
        single.run().ok();
        Project merger = machine("merger");
        String first = shard("one", "--shard", "1/2", "--min-score", "100");

        assertThat(merger.command("merge", "--from", first).withStatus(4)).contains("shard 2/2 is missing");
        assertThat(merger.column("Status"))
                .containsExactly("KILLED", "PENDING", "LIVE", "PENDING", "INVALID", "PENDING");

        String second = shard("two", "--shard", "2/2");
        merger.shell("cp -R " + first + " ../again");
        assertThat(merger.damat("merge", ".", "--from", first, second, "../again", "--min-score", "70")
                        .withStatus(1))
                .contains("from 2 of 2 shards", "2 of 3 applied");
        merger.shell("rm -r ../one ../two ../again");
        merger.command("report").ok();
        COLUMNS.forEach(column -> assertThat(merger.column(column)).isEqualTo(single.column(column)));
        assertThat(merger.read("results/mutation_sum_up.csv")).isEqualTo(single.read("results/mutation_sum_up.csv"));
        assertThat(merger.root.resolve("results/" + merger.column("Log").get(0)))
                .exists();
    }

    @Test
    void aBaselineIsMadeOnceAndHandedOverWithItsSeed() {
        String baseline = shard("base", "--baseline-only", "--seed", "random");
        Project runner = machine("runner");
        for (String shard : List.of("1/2", "2/2")) {
            assertThat(runner.run("--shard", shard, "--baseline", baseline, "--seed", "random")
                            .ok())
                    .doesNotContain("Baseline");
        }

        runner.command("merge").ok();
        assertThat(runner.column("Status"))
                .containsExactly("KILLED", "KILLED", "LIVE", "NOT_APPLIED", "INVALID", "NOT_COVERED");
        assertThat(runner.script("exit 0")
                        .run("--shard", "1/2", "--baseline", baseline)
                        .withStatus(2))
                .contains("differs from this workspace in DAMAt_run_tests.sh and the seed");
    }

    @Test
    void shardsOfDifferentRunsAreRefused() {
        Project project = machine("one");
        project.run("--shard", "1/2").ok();
        machine("table").rows(Project.SHIFT_A).run("--shard", "2/2").ok();

        assertThat(project.command(
                                "merge",
                                "--from",
                                project.root.toString(),
                                folder.resolve("table").toString())
                        .withStatus(2))
                .contains("in the fault model");
        assertThat(project.command(
                                "merge",
                                "--from",
                                project.root.toString(),
                                shard("seed", "--shard", "2/2", "--seed", "1"))
                        .withStatus(2))
                .contains("in the seed");
        assertThat(project.tests("a,10").command("merge").withStatus(2)).contains("out of date", "the list of tests");
        assertThat(project.run("--shard", "0/2").withStatus(2)).contains("K from 1 to N");
        assertThat(project.root.resolve("results/runs")).doesNotExist();
    }

    @Test
    void aTestThatOneMachineSkipsLeavesItsMutantsPendingAndResumingFinishesThem() {
        machine("two").write("skip", "");
        Project merger = machine("merger");

        merger.command("merge", "--from", shard("one", "--shard", "1/2"), shard("two", "--shard", "2/2"))
                .withStatus(4);
        assertThat(merger.column("Status").get(1)).isEqualTo("PENDING");
        assertThat(merger.configure("header_dir=" + folder.resolve("one"))
                        .run("--resume")
                        .withStatus(2))
                .contains("DAMAt_configure.sh");
        assertThat(merger.configure("header_dir=$(pwd)").judged("--resume")).startsWith("KILLED", "KILLED", "LIVE");
    }
}
