package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.CHECK_A;
import static org.damat.cli.Project.COMPILE;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;
import static org.damat.cli.Project.SHIFT_C;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.damat.workspace.files.Folders;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IsolationIT {
    private static final String ONE_AT_A_TIME = "one test at a time";
    private static final String WITHOUT_OVERLAYS = """
            [[ " $* " == *" --overlay-src "* ]] && { echo "bwrap: Unknown option --overlay-src"; exit 1; }
            PATH=${PATH#*:} exec bwrap "$@"
            """;

    /** Fails if any other execution has written, or writes, where this one does. */
    private static final String OWNS_ITS_FILES =
            "mkdir mine ../beside || exit 9; sleep 0.05; " + CHECK_A + " || exit; rmdir mine ../beside";

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void makeAProjectInAWorkTree() throws IOException {
        Project.needSandbox();
        Files.createDirectories(folder.resolve("tree/.git"));
        project = Project.in(folder.resolve("tree/work space"))
                .rows(SHIFT_A, SHIFT_B, SHIFT_C)
                .tests("one", "two");
    }

    private int peakLoad() throws IOException {
        return project.executions().stream()
                .mapToInt(run -> run.usage().concurrency())
                .max()
                .orElseThrow();
    }

    private void assertRanSideBySide(String output) throws IOException {
        assertThat(output).doesNotContain(ONE_AT_A_TIME, "load was lowered");
        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE", "LIVE");
        assertThat(peakLoad()).isGreaterThan(1);
        assertThat(project.root.resolve("mine")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"once, true", "per-mutant, true", "once, false", "per-mutant, false"})
    void eachExecutionHasTheProjectToItself(String build, boolean overlays) throws IOException {
        if (!overlays) {
            project.standIn("bwrap", WITHOUT_OVERLAYS);
        }

        assertRanSideBySide(project.script(OWNS_ITS_FILES)
                .run("--build", build, "--jobs", "4")
                .ok());
    }

    @Test
    void homeAndTemporaryFoldersArePrivateAndTheRestIsReadOnly() throws IOException {
        project.variable("HOME", Files.createDirectory(folder.resolve("home")).toString())
                .script("""
                set -e
                mkdir ~/x /tmp/damat-private /dev/shm/x /run/x
                grep -q '^CapEff:\\s*0*[0e]0$' /proc/self/status
                        [[ ! -w /usr && ! -w /proc/sys/kernel/hostname && $(grep -c : /proc/net/if_inet6) -le 1 ]]
                """ + CHECK_A);

        assertRanSideBySide(project.run().ok());
        assertThat(folder.resolve("home")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"touch foreign; chmod 666 foreign", ":"})
    void itWorksForAUserWhoIsNotRootBelowAFolderOfRootsAndAmongFilesOfAnotherOwner(String foreign) throws IOException {
        Needs.that("the tests run as root, to become another user", "[[ $UID == 0 ]]");
        project.script("echo >> foreign && " + OWNS_ITS_FILES);
        // A checkout may be out of that user's reach, so it gets a copy of the jars.
        String output = project.variable("foreign", foreign).shell("""
                cp -r "$(dirname "$damat")"/cli/target/lib ../..
                chmod 755 ../..; chown -R 65534:65534 ..; eval "$foreign"
                HOME=/nonexistent setpriv --reuid 65534 --regid 65534 --clear-groups java -jar ../../lib/damat.jar run""");

        assertRanSideBySide(output);
    }

    @Test
    void aProjectRootMakesOneMoreFolderWritable() throws IOException {
        Path elsewhere = Files.createTempDirectory(Path.of("/dev/shm"), "damat");
        try {
            project.script("touch " + elsewhere + "/x && " + CHECK_A);

            assertRanSideBySide(
                    project.run("--project-root", elsewhere.toString()).ok());
            assertThat(elsewhere).isEmptyDirectory();
            assertThat(project.run("--jobs", "4").ok())
                    .containsOnlyOnce(ONE_AT_A_TIME)
                    .contains("project_root");
            assertThat(project.column("Status")).containsExactly("KILLED", "LIVE", "LIVE");
        } finally {
            Folders.delete(elsewhere);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "echo 'damat: exec: bwrap: not found', not installed",
        "echo 'bwrap: No permissions to create new namespace', not permitted"
    })
    void withoutBubblewrapTestsRunOneAtATimeAndOneLineSaysWhy(String failure, String why) throws IOException {
        assertThat(project.standIn("bwrap", failure + "; exit 1")
                        .run("--jobs", "4")
                        .ok())
                .containsOnlyOnce(ONE_AT_A_TIME)
                .contains(why);
        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE", "LIVE");
        assertThat(peakLoad()).isOne();
    }

    @Test
    void aTestThatResolvesLocalhostByAddressConfigurationStillJudges() {
        project.resource("port.c").compile(COMPILE + " && gcc port.c -o port").shell("gcc port.c -o port");
        assumeTrue(
                Program.run(project.root, "./port", "addrconfig").status() == 0,
                "needs a machine with an IPv4 address");

        assertThat(project.script("./port addrconfig && " + CHECK_A).judged())
                .containsExactly("KILLED", "LIVE", "LIVE");
    }

    @Test
    void somethingSharedThatTheSandboxCannotHideLowersTheLoad() {
        Needs.program("flock");
        project.rows(Stream.concat(
                                Stream.of(SHIFT_A),
                                Stream.generate(() -> SHIFT_B).limit(9))
                        .toArray(String[]::new))
                .script("flock --nonblock /usr/bin/env sleep 0.05 && " + CHECK_A);

        assertThat(project.run().ok()).contains("load was lowered");
        assertThat(project.column("Status"))
                .startsWith("KILLED")
                .containsOnlyOnce("KILLED")
                .containsOnly("KILLED", "LIVE");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSandboxIsKeptWhileItIsAsNewAndWhatAPassLeavesHidesNoKill(boolean overlays) {
        if (!overlays) {
            project.standIn("bwrap", WITHOUT_OVERLAYS);
        }
        // Each log tells how many executions its sandbox had run. A test that finds the cache checks nothing.
        project.rows(SHIFT_B, SHIFT_B, SHIFT_C, SHIFT_A)
                .tests("one")
                .script("echo $$; send; [[ -e cache ]] && exit; [[ $c == 30 ]] || touch cache; [[ $a == 10 ]]");

        assertThat(project.judged("--jobs", "1")).containsExactly("LIVE", "LIVE", "LIVE", "KILLED");

        List<Integer> pids = project.column("Log").stream()
                .map(log -> Integer.parseInt(project.read("results/" + log).strip()))
                .toList();
        assertThat(pids.subList(0, 3)).isSorted().doesNotHaveDuplicates();
        assertThat(pids.get(3)).as("the repeat has a fresh sandbox").isEqualTo(2);
    }

    @Test
    void whatAMutantWritesCountsAsMemory() {
        project.rows(SHIFT_A)
                .tests("one,20000")
                .script("send; [[ $a == 10 ]] || { head -c 300M /dev/zero > big; sleep 15; }");

        assertThat(project.judged("--no-confirm", "--memory", "100")).containsExactly("KILLED");
        assertThat(project.column("Evidence").getFirst()).contains("MB of memory");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sandbox", "none"})
    void aServerOfRootsMayBecomeNobodyBeforeItsFirstProbe(String isolation) {
        Needs.that("the tests run as root, to become another user", "[[ $UID == 0 ]]");
        project.write(
                        "nobody.c",
                        "#include <unistd.h>\n__attribute__((constructor)) static void drop(void) { if "
                                + "(setgid(65534) || setuid(65534)) _exit(9); }")
                .compile(COMPILE + " nobody.c");

        assertThat(project.judged("--isolation", isolation)).containsExactly("KILLED", "LIVE", "LIVE");
    }

    @Test
    void theUserIsToldBeforeTheFirstTestRunsInPlaceAndCanForbidThat() {
        project.script("touch ran; exit 1");

        assertThat(project.run("--isolation", "sandbox").withStatus(3)).doesNotContain(ONE_AT_A_TIME);
        assertThat(project.root.resolve("ran")).doesNotExist();
        assertThat(project.run().withStatus(3)).containsSubsequence(ONE_AT_A_TIME, "isolation=sandbox", "error:");
        assertThat(project.standIn("bwrap", "echo 'bwrap: loopback: Failed RTM_NEWADDR'; exit 1")
                        .run("--isolation", "sandbox")
                        .withStatus(2))
                .contains("has no sandbox", "RTM_NEWADDR");
    }

    @Test
    void aTestThatReachesNoProbeInTheSandboxIsNamed() {
        assertThat(project.script("[[ $DAMAT_TEST == two ]] || { " + CHECK_A + "; }")
                        .run()
                        .ok())
                .contains("Reached no probe: two");
    }

    @Test
    void sleepingTestsRunByTheDozen() throws IOException {
        project.rows(Collections.nCopies(20, SHIFT_B).toArray(String[]::new))
                .script("send; sleep 1")
                .run()
                .ok();

        assertThat(peakLoad()).isGreaterThanOrEqualTo(12);
    }

    @Test
    void aKillCancelsTheOtherTestsOfItsMutant() throws IOException {
        project.rows(SHIFT_A)
                .tests("one,100000", "two,100000")
                .script("send; [[ $a == 10 ]] || { [[ $DAMAT_TEST == two ]] && sleep 600; }");

        assertThat(project.judged("--jobs", "4")).containsExactly("KILLED");
        assertThat(project.executions()).filteredOn(run -> !run.unmutated()).allMatch(run -> run.test() == 0);
    }

    @Test
    void buildingEachMutantInPlaceLeavesNoneInTheProgram() {
        assertThat(project.judged("--build", "per-mutant", "--isolation", "none", "--no-confirm"))
                .containsExactly("KILLED", "LIVE", "LIVE");
        assertThat(project.shell("./subject")).isEqualTo("10 20 30 40\n");
    }
}
