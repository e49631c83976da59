package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;
import static org.damat.cli.Project.SHIFT_C;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscoverIT {
    private Project source;
    private Project workspace;

    @BeforeEach
    void copyTheProject(@TempDir Path folder) {
        source = Project.copyOf("cli/src/test/resources/discover", folder.resolve("my project"));
        workspace = Project.at(source.root.resolve("damat"));
    }

    private String runOnThreeMutants() {
        return runOnThreeMutants("KILLED");
    }

    private String runOnThreeMutants(String secondStatus) {
        String output = workspace
                .rows(SHIFT_A, SHIFT_B, SHIFT_C)
                .run("--buffer-type", "int")
                .ok();
        assertThat(workspace.column("Status")).containsExactly("KILLED", secondStatus, "KILLED");
        return output;
    }

    @ParameterizedTest
    @CsvSource({
        "cmake, cmake -B build -DCMAKE_C_FLAGS=-DMINE",
        "ninja, cmake -B build -DCMAKE_C_FLAGS=-DMINE -G 'Ninja Multi-Config'",
        "meson, meson setup build -Dc_args=-DMINE"
    })
    void aBuildFoldersTestsAreFoundAndEachRunsAlone(String tool, String configure) {
        Needs.that("NEWEST_TOOLS names a folder with the newest CMake and Meson", "test -x \"$NEWEST_TOOLS/meson\"");
        if (!tool.equals("cmake")) {
            Stream.of(source, workspace)
                    .forEach(
                            each -> each.variable("PATH", System.getenv("NEWEST_TOOLS") + ":" + System.getenv("PATH")));
        }
        Needs.program("cmake");
        Needs.program("make");
        source.shell(configure + " && printf '#ifndef MINE\\n#error flags lost\\n#endif\\n' >> checks.c");

        assertThat(source.discover("").ok()).contains("Found 5 tests");
        assertThat(workspace.read("tests.csv")).containsPattern("unity,,(slow rdp|rdp slow)\n");
        assertThat(workspace.shell("cat DAMAt_{configure,compile,run_tests}.sh"))
                .contains("../build")
                .doesNotContain("my project");
        // The second mutant makes the test "unity" skip, and the harness then passes.
        assertThat(runOnThreeMutants("LIVE")).containsPattern("Skipped.*: board");
        assertThat(workspace.column("KilledBy")).containsExactly("a+b", "", "aborts");
        assertThat(workspace.column("How")).containsExactly("failed", "", "crashed");
    }

    @Test
    void aGoogleTestProgramsTestsAreFoundAndWhatTheUserWroteIsKept() {
        Needs.that(
                "GoogleTest and make are installed",
                "command -v make && echo '#include <gtest/gtest.h>' | g++ -E -x c++ -");
        source.write("Makefile", "LDLIBS = -lgtest_main -lgtest -pthread\ngoogle: google.cpp");
        source.write("plain/FAQAS_dataDrivenMutator.h", "#define mutate_FM_M(message)")
                .shell("CPPFLAGS=-Iplain make");
        workspace.write("tests.csv", "mine");

        assertThat(source.discover("google").ok()).contains("Found 4 tests");
        assertThat(workspace.read("tests.csv.bak")).isEqualTo("mine\n");
        assertThat(runOnThreeMutants()).containsPattern("Skipped.*: Link.Board");
        assertThat(workspace.column("KilledBy"))
                .containsExactly("Link.First", "Later/Items.Unchanged/0", "Later/Items.Unchanged/1");
    }

    @Test
    void aRunNamesTheTestsThatTheListLacksAndDiscoverAddsThem() {
        Needs.program("cmake");
        Needs.program("make");
        source.shell("cmake -B build");
        source.discover("").ok();
        workspace
                .rows(SHIFT_A, SHIFT_B)
                .tests("name,nominal_ms,tags", "a+b,5,mine", "aab", "# unity", "#aborts", "# board");
        source.shell("sed -i 's/NAME aab/NAME newer/' CMakeLists.txt");

        assertThat(workspace.run("--buffer-type", "int").withStatus(3))
                .contains("that the list lacks: newer.", "CTest has no test named aab");
        workspace.command("discover", "--buffer-type", "int").ok();

        assertThat(workspace.read("tests.csv").lines())
                .containsExactly(
                        "name,nominal_ms,tags",
                        "a+b,5,mine",
                        "# No longer found: aab",
                        "# unity",
                        "#aborts",
                        "# board",
                        "newer,,");
        assertThat(workspace
                        .shell("DAMAT_TEST=board bash DAMAt_run_tests.sh; echo $?")
                        .strip())
                .as("without a run")
                .isEqualTo("77");
        assertThat(workspace.judged("--buffer-type", "int", "--build", "per-mutant"))
                .containsExactly("KILLED", "LIVE");
    }

    @Test
    void junitTestsUnderMavenGetAScoreWithNoScriptWrittenByHand() {
        Project java = Project.copyOf(
                        "launcher/workspace/src/test/resources/harness/junit", source.root.resolve("java"))
                .write(
                        "src/main/java/sample/Link.java",
                        "package sample; class Link { static byte[] send(byte[] frame) { return frame; } }")
                .write("src/test/java/sample/LinkTest.java", """
        package sample;
        class LinkTest {
            @org.junit.jupiter.api.Test void first() {
                org.junit.jupiter.api.Assertions.assertEquals(10, Link.send(new byte[] {10, 20})[0]);
            }
        }""");
        java.discover("").ok();
        Project probed = Project.at(java.root.resolve("damat")).rows(SHIFT_A, SHIFT_B);
        probed.damat("probes", "insert", "../src/main", "--method", "Link.send", "--parameter", "frame", "--model", "M")
                .ok();

        assertThat(probed.judged()).containsExactly("KILLED", "LIVE");
        assertThat(probed.column("LogEnd").getFirst())
                .contains("sample.LinkTest#first", "expected: <10> but was: <11>", "LinkTest.java:4");
    }

    /** Ceedling is a Ruby gem that no allowed channel has. The stand-in builds one Unity program, as test:build_only does. */
    @Test
    void aCeedlingProjectIsBuiltByCeedlingAndEachCaseIsATest() {
        String program = """
            #include <stdio.h>
            int main(void) {
              unsigned char frame[] = {10, 20};
              // mutation_probe(M, frame)
              int failed = frame[0] != 10;
              printf("test_link.c:5:test_first:%s\\n", failed ? "FAIL: Expected 10 Was 11" : "PASS");
              printf("test_link.c:9:test_other:PASS\\n2 Tests %d Failures 0 Ignored \\n", failed);
              return failed;
            }""";
        Project project = Project.at(source.root.resolveSibling("ceedling"))
                .write("project.yml", ":project:\n  :build_root: build")
                .write("test/test_link.c", program)
                .standIn(
                        "ceedling",
                        "[[ $* == *test:build_only ]] && mkdir -p build && gcc test/test_link.c -o build/test_link.out");

        assertThat(project.discover("").ok()).contains("Found 2 tests with Ceedling");
        Project probed = Project.at(project.root.resolve("damat")).rows(SHIFT_A, SHIFT_B);
        project.shell("\"$damat\" probes insert damat && \"$damat\" run damat");

        assertThat(probed.column("KilledBy")).containsExactly("test_link:test_first", "");
        assertThat(probed.column("LogEnd").getFirst()).contains("test_link.c:5", "Expected 10 Was 11");
    }

    @Test
    void aFolderWithNoBuildIsRefusedAndNothingIsWritten() {
        assertThat(source.discover("").withStatus(2)).contains("holds no CMake or Meson build folder");
        assertThat(workspace.root).doesNotExist();
    }
}
