package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.CHECK_A;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsIT {
    @TempDir
    Path folder;

    @Test
    void theClassicStepsWorkInAWorkspaceMadeByInit() {
        Project.at(folder).damat("init", "it's new").ok();
        Project project = Project.at(folder.resolve("it's new"));

        project.shell("./DAMAt_probe_generation.sh");
        assertThat(project.read("function_calls.out")).contains("mutate_FM_Reading(buffer);");
        assertThat(project.read("FAQAS_mutants_table.csv"))
                .isEqualTo(project.command("check", "--csv").ok());
        assertThat(project.read("sample/FAQAS_dataDrivenMutator.h"))
                .isEqualTo(project.read("FAQAS_dataDrivenMutator.h"));
        project.shell("./DAMAt_mutants_launcher.sh");
        assertThat(project.column("Status"))
                .containsExactly("KILLED", "KILLED", "LIVE", "LIVE", "NOT_APPLIED", "KILLED");
        assertThat(project.damat("init").withStatus(2)).contains("already has DAMAt_compile.sh");
    }

    @Test
    void checkListsTheProblemsOfBothTablesAndTheSettingsAndWritesNothing() {
        Project project = Project.in(folder)
                .rows("M,0,1,INT,VTA,,,1,1,,", "M,0,1,INT,IV,,,,,,")
                .tests("a,soon")
                .configure("jobs=many");
        String before = project.shell("find . | sort");

        assertThat(project.command("check").withStatus(2))
                .contains(
                        "fault_model.csv:2, column FaultClass",
                        "fault_model.csv:3, column Value",
                        "tests.csv:1",
                        "jobs: 'many'",
                        "4 problems");
        assertThat(project.shell("find . | sort")).isEqualTo(before);
    }

    @Test
    void checkNamesAnInvalidMutantAndPasses() {
        assertThat(Project.in(folder)
                        .rows("M,0,1,INT,VAT,,,255,1,,")
                        .command("check", "--buffer-type", "unsigned char")
                        .ok())
                .contains("fault_model.csv:2: mutant 0 is INVALID");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sed -i 2,9d fault_model.csv            | run                  | no rows below the header
            rm tests.csv                           | run                  | tests.csv: does not exist
            rm DAMAt_configure.sh                  | run                  | make one with damat init
            rm DAMAt_compile.sh                    | run                  | DAMAt_compile.sh: cannot be read
            echo 'if then' >> DAMAt_configure.sh   | run                  | syntax error
            sed -i 's/$/\\r/' DAMAt_run_tests.sh   | run                  | Windows line ends
            :                                      | run --header-dir no  | --header-dir: 'no' is not allowed
            :                                      | run --build twice    | Write once or per-mutant
            :                                      | run --sed 1          | --seed
            :                                      | rnu                  | Did you mean run?
            :                                      | run --jobs 0         | 1 to 1024, or auto
            :                                      | run --resume         | holds no run
            :                                      | report               | holds no run
            :                                      | run nowhere          | is not a folder
            """)
    void badInputIsRefusedBeforeAnythingRuns(String damage, String words, String message) {
        Project project = Project.in(folder);
        project.shell(damage);

        String[] command = words.split(" ");
        Program.Ended ended = words.endsWith("nowhere")
                ? project.damat(command)
                : project.command(command[0], Arrays.copyOfRange(command, 1, command.length));
        assertThat(ended.withStatus(2)).contains(message).doesNotContain("Exception");
        assertThat(folder.resolve("subject")).doesNotExist();
    }

    @Test
    void aVariableOfTheCallerIsNoSettingButStillReachesTheScripts() {
        Project project = Project.in(folder).variable("build", "x86_64-linux").variable("target", "stm32");

        assertThat(project.script("[[ $build/$target == x86_64-linux/stm32 ]] && { " + CHECK_A + "; }")
                        .judged())
                .containsExactly("KILLED", "LIVE");
    }

    @Test
    void aRandomSeedIsPrintedAndRepeatsItsDraws() {
        Project project = Project.in(folder).rows("M,0,1,INT,INV,0,2000000000,,,,");
        String seed =
                StringUtils.substringBetween(project.run("--seed", "random").ok(), "seed ", "\n");
        List<String> drawn = project.column("After");

        project.run("--seed", seed).ok();
        assertThat(project.column("After")).isEqualTo(drawn);
        project.run().ok();
        assertThat(project.column("After")).isNotEqualTo(drawn);
    }

    @Test
    void aTerminalGetsABarAndCtrlCStopsTheRunWhileAPipeGetsPlainLines() {
        Needs.program("script");
        Project project =
                Project.in(folder).rows(SHIFT_A, SHIFT_B).variable("CI", "").variable("TERM", "xterm");
        assertThat(project.run().ok()).contains("\nBaseline 0/1").doesNotContain("\r", "\u001b");

        project.tests("only,100000").script("(($1 < 0)) || sleep 600; send");
        String screen = project.shell("""
                passes() { cat results/runs/0002/journal.jsonl | grep -c executed; }
                { until (($(passes) > 1)); do sleep 0.1; done; sleep 1; printf '\\3'; sleep 1; } |
                  script --quiet --return --command 'exec "$damat" run' /dev/null
                echo "status $?\"""");
        assertThat(screen).contains("\r\u001b[KMutants", "─", " left", "partial", "status 4");
    }

    @Test
    void aFullDiskStopsTheRunWithoutAVerdictAndTheRunGoesOnLater() {
        Needs.that(
                "a user may mount a small disk of their own",
                "unshare --map-root-user --mount mount -t tmpfs none /tmp");
        Project project = Project.in(folder.resolve("files"));
        project.script(
                "[[ $1 == 1 && ! -e filled ]] && { touch filled; send; cat /dev/zero > filler; exit; }; " + CHECK_A);
        project.write("../on-a-small-disk.sh", """
                mkdir ../disk && mount -t tmpfs -o size=8m none ../disk && cp ./* ../disk && cd ../disk || exit
                "$damat" run --isolation none; echo "first $?"
                rm filler
                "$damat" run --resume; echo "second $?\"""");

        assertThat(project.shell("unshare --map-root-user --mount bash ../on-a-small-disk.sh"))
                .containsSubsequence("No space left", "--resume", "first 4", "1 killed, 1 live", "second 0");
    }
}
