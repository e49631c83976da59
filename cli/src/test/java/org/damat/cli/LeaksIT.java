package org.damat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.CHECK_A;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing may leave the sandbox, run unasked or reach a reviewer unless the user chose that. */
class LeaksIT {
    private static final String BROKEN_BWRAP = "echo 'bwrap: No permissions to create new namespace'; exit 1";

    @TempDir
    Path directory;

    private Project project;

    @BeforeEach
    void createProject() {
        project = Project.in(directory.resolve("project"));
    }

    @Test
    void rejectsReplayAndResumeAfterSandboxIsLost() {
        Project.needSandbox();
        project.script("touch ran; [[ $1 == 1 ]] && exit 1; " + CHECK_A).run().withStatus(4);
        project.standIn("bwrap", BROKEN_BWRAP);

        assertThat(project.run("--resume").withStatus(2)).contains("--isolation none");
        assertThat(project.command("replay", "--mutant", "0").withStatus(2)).contains("--isolation none");
        assertThat(project.root.resolve("ran")).doesNotExist();
        project.command("replay", "--mutant", "0", "--isolation", "none").ok();
        assertThat(project.root.resolve("ran")).exists();
    }

    /** It all happens in a PID namespace of the test's own, which is all that a regression could kill. */
    @Test
    void killsNoOtherProcessBehindBwrapThatCreatesNoNamespace() {
        String unshare = "unshare --user --map-root-user --pid --fork --mount-proc ";
        Needs.that("a PID namespace can be created", unshare + "true");
        project.standIn("bwrap", "while [[ $1 != -- ]]; do shift; done; shift; exec \"$@\"")
                .write(
                        "supervisor.sh",
                        Project.at(Project.HOME)
                                .read(
                                        "launcher/execution/src/main/resources/org/damat/execution/process/supervisor.sh"));

        String output = project.shell(unshare + "bash -c 'sleep 600 & bash supervisor.sh mark confined </dev/null;"
                + " \"$damat\" run; kill $! && echo survived'");

        assertThat(output)
                .containsSubsequence(
                        "did not create a PID namespace", "in place", "did not create a PID namespace", "survived");
    }

    @Test
    void masksSecretsInLogsAndArchive() throws IOException {
        project.configure("export API_TOKEN='made-up\"canary'"
                        + " BROKER=mqtt://user:canary-in-url@localhost MODE=verbose-mode\nDB_PASS=abc")
                .script("echo \"$API_TOKEN $BROKER $MODE\"; : --password canary-option; " + CHECK_A)
                .run()
                .ok();
        Path archive = directory.resolve("evidence.zip");
        project.command("report", "--archive", archive.toString()).ok();

        assertThat(project.shell("grep -ra -e canary -e masked results"))
                .contains("[masked] mqtt://user:[masked]@localhost verbose-mode")
                .doesNotContain("canary");
        assertThat(readArchive(archive))
                .contains("DB_PASS=[masked]", "MODE=verbose-mode")
                .doesNotContain("canary");
    }

    @Test
    void masksSecretThatRunDidNotKnowAndKeepsJournalReadable() throws IOException {
        project.script("echo later-a-secret; " + CHECK_A).run().ok();
        Path archive = directory.resolve("evidence.zip");
        project.variable("DEPLOY_KEY", "later-a-secret")
                .command("report", "--archive", archive.toString())
                .ok();

        assertThat(readArchive(archive)).doesNotContain("later-a-secret");
        project.shell("cd .. && jar xf evidence.zip");
        assertThat(Project.at(directory.resolve("damat-run-1"))
                        .command("report")
                        .ok())
                .contains("1 killed, 1 live");
    }

    private static String readArchive(Path archive) throws IOException {
        StringBuilder text = new StringBuilder();
        appendEntries(Files.readAllBytes(archive), text);
        return text.toString();
    }

    private static void appendEntries(byte[] zip, StringBuilder text) throws IOException {
        ZipInputStream entries = new ZipInputStream(new ByteArrayInputStream(zip));
        for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
            if (entry.getName().endsWith(".xlsx")) {
                appendEntries(entries.readAllBytes(), text);
            } else {
                text.append(new String(entries.readAllBytes(), UTF_8));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "HEALTH, touch ../ran, --health",
        "ISOLATION, none, --isolation",
        "TEST_HARNESS_PATH, ./x, --test-harness-path"
    })
    void takesNoCommandFromFinding(String setting, String value, String flag) {
        Project example = Project.copyOf("examples/fuzz", directory.resolve("example"));
        String finding = Project.at(Project.HOME).read("cli/src/test/resources/stored/format-2/finding.json");
        example.write(
                "finding/finding.json",
                finding.replace("\"RUNS\" : \"600\"", "\"" + setting + "\" : \"" + value + "\""));

        assertThat(example.command("replay", "--artifact", example.root + "/finding")
                        .withStatus(2))
                .contains(flag);
        assertThat(directory.resolve("ran")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"git commit -qam two, the git commit", "true, uncommitted changes", "rm -rf .git, subject.c"})
    void rejectsShardsOfDifferentSources(String change, String difference) {
        String git = "git() { command git -c user.name=test -c user.email=test@localhost \"$@\"; }; ";
        Needs.program("git");
        project.shell(
                git + "git init -q; git add .; git commit -qm one" + (change.startsWith("rm") ? "; " + change : ""));
        project.run("--shard", "1/2").ok();
        project.shell(git + "echo >>subject.c; " + change);
        project.run("--shard", "2/2").ok();

        assertThat(project.command("merge").withStatus(2)).contains(difference);
    }
}
