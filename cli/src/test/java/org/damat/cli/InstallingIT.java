package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstallingIT {
    @TempDir
    Path folder;

    @Test
    void theArchiveWorksReadOnlyUnderSpacesAndThroughALink() {
        Needs.program("make");
        Project user = Project.at(folder)
                .variable("XDG_CACHE_HOME", folder.resolve("cache").toString())
                .variable("archives", Project.HOME.resolve("cli/target").toString());
        user.shell("mkdir 'my tools' && tar -C 'my tools' -xf \"$archives/$(\"$damat\" --version | tr ' ' -).tar.gz\""
                + " && ln -s 'my tools'/*/bin/damat link && chmod -R a-w 'my tools'");
        String listing = "find 'my tools' -printf '%p %T@\\n' | sort";
        String unpacked = user.shell(listing);

        assertThat(user.shell("./link init demo --example libcsp && ./link run demo"))
                .contains("Mutation score");
        assertThat(user.shell("./link init ports --example modbus >/dev/null; cat demo/README.md ports/README.md"))
                .contains(
                        "\ndamat replay --mutant 10\n",
                        "echo test_02 >> tests.csv",
                        "/share/damat/docs/intercepting.md>)")
                .doesNotContain("examples/", "../");
        assertThat(user.shell("./link init sample --model modbus-rtu && sample/DAMAt_mutants_launcher.sh"))
                .contains("Mutation score");
        assertThat(user.shell("find cache -name '*.aot' -size +1M")).hasLineCount(1);
        assertThat(user.shell(listing))
                .isEqualTo(unpacked)
                .contains("share/man/man1/damat-probes-insert.1")
                .doesNotContain("results/", "FAQAS_", "slurm-task", "junit");
        assertThat(user.shell("ls 'my tools'; cat 'my tools'/*/share/man/man1/damat-run.1"))
                .startsWith(user.shell("./link --version").replace(' ', '-'))
                .contains("\\-\\-min\\-score PERCENT");
        assertThat(user.shell("source 'my tools'/*/share/bash-completion/completions/damat; COMP_LINE='damat run"
                        + " --min-s'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2; _complete_damat 2>/dev/null; echo"
                        + " \"${COMPREPLY[@]}\"; chmod -R u+w ."))
                .isEqualTo("--min-score\n");
    }

    @Test
    void theDebianPackageHasTheCommandItsManualPagesCompletionAndTheProfile() {
        Needs.program("dpkg-deb");
        Project user = Project.at(folder)
                // No cache can be made there, which saves the time for that.
                .variable("XDG_CACHE_HOME", "/dev/null")
                .variable("packages", Project.HOME.resolve("cli/target").toString());
        String version = user.damat("--version").ok().strip().replace("damat ", "");

        user.shell("dpkg-deb --extract \"$packages\"/damat_" + version + "_all.deb root");

        assertThat(user.shell("root/usr/bin/damat init demo --model mqtt && root/usr/bin/damat check demo"))
                .contains("No errors");
        assertThat(Stream.of(
                        "man/man1/damat-decode.1",
                        "bash-completion/completions/damat",
                        "apparmor/extra-profiles/damat-bwrap",
                        "doc/damat/manual/guide.md"))
                .allSatisfy(file ->
                        assertThat(folder.resolve("root/usr/share/" + file)).isNotEmptyFile());
    }

    @Test
    void doctorSaysWhatIsMissingAndWhatItWouldBring() {
        Project user =
                Project.at(folder).standIn("bwrap", "echo 'bwrap: No permissions to create new namespace'; exit 1");

        assertThat(user.damat("doctor").ok())
                .containsPattern("present +cc +builds C probes")
                .containsPattern("missing +bubblewrap +runs tests in parallel")
                .contains("No permissions to create new namespace");
    }

    @ParameterizedTest
    @CsvSource({"17.0.9, 17, doctor", "1.8.0_392, 8, run"})
    void anOlderJavaIsAnsweredInOneLineWithWhatToInstall(String version, String feature, String command) {
        Project user = Project.at(folder)
                .standIn("java", "echo 'openjdk version \"" + version + "\"' >&2")
                .variable("JAVA_HOME", "");
        assertThat(user.damat(command).withStatus(2))
                .hasLineCount(1)
                .contains("is Java " + feature + ".", "Install Java 25");
    }

    @Test
    void anUnknownExampleIsAnsweredWithThoseThatThereAre() {
        assertThat(Project.at(folder)
                        .damat("init", "demo", "--example", "modbsu")
                        .withStatus(2))
                .contains("Did you mean modbus?", "cortex-m");
    }
}
