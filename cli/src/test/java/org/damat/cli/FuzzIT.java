package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.damat.testkit.Needs;
import org.damat.workspace.files.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzIT {
    @TempDir
    Path folder;

    private Project fragile(String way, String flags) {
        return Project.in(folder)
                .resource("fragile.c")
                .configure("buffer_type=uint8_t\npadding=1\nruns=25\nexport WAY=" + way)
                .compile("gcc -g -w -pthread " + flags + " -DMUTATIONOPT=$1 fragile.c -o fragile")
                .script("setarch -R ./fragile >/dev/null 2>&1 || exit 2");
    }

    private static List<String> artifacts(Project project) {
        return project.shell("ls -d results/artifacts/*").lines().toList();
    }

    @Test
    void theExampleHasThreeCausesEachShrunkToOneFaultAndEachReplays() {
        Project project = Project.copyOf("examples/fuzz", folder);

        assertThat(project.command("fuzz").withStatus(1))
                .contains(
                        "3 findings in 150 runs",
                        "SIGFPE in set_rate at commands.c:",
                        "SIGSEGV in receive at commands.c:",
                        "hang after faults in Command");
        String division = artifacts(project).get(1);
        assertThat(project.shell("od -An -tx1 " + division + "/message.bin")).startsWith(" 01 00");
        assertThat(artifacts(project))
                .allSatisfy(entry ->
                        assertThat(project.read(entry + "/finding.json")).containsOnlyOnce("\"kind\""));
        assertThat(project.command(
                                "replay", "--artifact", folder.resolve(division).toString())
                        .withStatus(1))
                .contains("Reproduced.");
        project.shell("sed -i 's|1000 / data.0.|data[0] ? 1000 / data[0] : 0|' commands.c");
        assertThat(project.command(
                                "replay", "--artifact", folder.resolve(division).toString())
                        .ok())
                .contains("the program survives it");
        assertThat(project.root.resolve("results/runs")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-static"})
    void aFailedAssertionIsNoFindingAndPaddingIsLeftAlone(String flags) {
        assertThat(fragile("assert", flags).command("fuzz").ok()).contains("No finding in 25 runs");
    }

    @Test
    void aThreadsOverflowedStackIsSeenBehindAScriptThatHidesIt() {
        assertThat(fragile("stack", "-no-pie").command("fuzz").withStatus(1))
                .contains("SIGSEGV in recurse at fragile.c:");
    }

    @Test
    void aSmashedStackIsPlacedInItsFunction() {
        assertThat(fragile("smash", "-fstack-protector-all").command("fuzz").withStatus(1))
                .contains("SIGABRT in smash at fragile.c:", "1 finding");
    }

    @Test
    void twoCausesInOneTemplateOfTheStandardLibraryAreTwoFindings() {
        Needs.program("g++");
        Project project = fragile("", "")
                .resource("unchecked.cpp")
                .configure("buffer_type=uint8_t\nruns=25")
                .compile("g++ -g -O1 -DMUTATIONOPT=$1 unchecked.cpp -o fragile");

        assertThat(project.command("fuzz").withStatus(1))
                .contains("2 findings")
                .containsPattern("SIGABRT in channel.* at unchecked.cpp:9")
                .containsPattern("SIGABRT in mode.* at unchecked.cpp:13");
    }

    @ParameterizedTest
    @CsvSource({"write, ''", "read, handles"})
    void aCrashIsSeenInAReceiverThatIsNotInterceptedOrHasAHandlerOfItsOwn(String function, String handles) {
        Project project = Project.in(folder)
                .resource("worker.c")
                .rows(Project.SHIFT_A)
                .write("intercept.csv", "Function,FaultModels,Path\n" + function + ",M,wire")
                .configure("buffer_type=uint8_t\nruns=5\nintercept=intercept.csv")
                .compile("gcc -g worker.c -o worker")
                .script("rm -f wire; mkfifo wire; ./worker " + handles);

        assertThat(project.command("fuzz").withStatus(1)).contains("SIGSEGV in main at worker.c:10");
    }

    @Test
    void aSanitizersReportIsSeenThoughTheOutputIsThrownAway() {
        Needs.that("gcc has AddressSanitizer", "echo 'int main(){}' | gcc -fsanitize=address -x c - -o /dev/null");

        assertThat(fragile("heap", "-fsanitize=address")
                        .configure(
                                "buffer_type=uint8_t\npadding=1\nruns=25\nexport WAY=heap ASAN_OPTIONS=detect_leaks=0")
                        .command("fuzz")
                        .withStatus(1))
                .contains("AddressSanitizer: heap-buffer-overflow in receive at fragile.c:", "1 finding");
    }

    @Test
    void anOversizedAllocationAndALeakAreFindingsButNotWhatAFailedTestLeaks() {
        Needs.that("gcc has AddressSanitizer", "echo 'int main(){}' | gcc -fsanitize=address -x c - -o /dev/null");
        Project project = fragile("", "")
                .resource("allocating.c")
                .rows(Project.SHIFT_A, Project.SHIFT_B, Project.SHIFT_C)
                .configure("buffer_type=uint8_t\nruns=10\nmax_degree=1")
                .compile("gcc -g -w -fsanitize=address -DMUTATIONOPT=$1 allocating.c -o fragile");

        assertThat(project.command("fuzz").withStatus(1))
                .contains(
                        "2 findings",
                        "AddressSanitizer: allocation-size-too-big in reserve at allocating.c:",
                        "LeakSanitizer: detected memory leaks in forget at allocating.c:");
    }

    @Test
    void aCorpusIsRecordedAndItsMessagesAreGivenWholeAndAsTheyAre() {
        Project project = fragile("long", "");

        assertThat(project.damat("fuzz", "--record-corpus", "corpus").ok()).contains("Wrote 1 message");
        assertThat(project.shell("od -An -tx1 corpus/M/*; printf hello > corpus/greeting"))
                .isEqualTo(" 01 02 03\n");
        assertThat(project.command("fuzz", "--corpus", "corpus", "--runs", "2").withStatus(1))
                .contains("SIGABRT in receive", "EE 68 65 6C 6C 6F");
    }

    @Test
    void aHealthCommandFindsADeviceThatDiesInSilence() {
        Project project =
                fragile("die", "").configure("buffer_type=uint8_t\npadding=1\nruns=25\nisolation=none\nexport WAY=die");

        assertThat(project.command("fuzz", "--health", "false").withStatus(2)).contains("with no fault");
        assertThat(project.command("fuzz", "--health", "[[ ! -f dead ]]").withStatus(1))
                .contains("The target stayed dead", "not confirmed");
        assertThat(project.write(Workspace.BEFORE_TEST, "rm -f dead")
                        .command("fuzz", "--health", "[[ ! -f dead ]]")
                        .withStatus(1))
                .contains("dead target after faults in M", "1 finding in 25 runs")
                .doesNotContain("not confirmed");
    }

    @Test
    void gdbGivesTheBacktraceAndFaultRegistersOfFirmware() {
        Stream.of("arm-none-eabi-gcc", "qemu-system-arm", "gdb-multiarch").forEach(Needs::program);
        Project project = Project.copyOf("examples/cortex-m", folder);

        assertThat(project.command("fuzz", "--runs", "100").withStatus(1))
                .contains("HardFault (INVSTATE) in heater_receive at heater.c:", "1 finding");
        assertThat(project.read(artifacts(project).get(0) + "/log.txt"))
                .contains("CFSR 0x00020000  HFSR 0x40000000", "<signal handler called>");
    }

    @Test
    void inJavaAnExceptionThatNothingCatchesIsACrash() {
        Project project = Project.copyOf("examples/java", folder);
        project.shell("sed -i 's|payloadOn = (packet|millivolts += (new int[1])[packet.get(12) >> 1]; &|'"
                + " src/ground/Station.java");

        assertThat(project.command("fuzz", "--runs", "30", "--models", "House*").withStatus(1))
                .contains(
                        "java.lang.ArrayIndexOutOfBoundsException in ground.Station.receive at Station.java:",
                        "1 finding");
    }
}
