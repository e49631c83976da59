package org.damat.workspace.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.faults.problem.BadInputException;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.damat.workspace.command.Shell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Asks real harnesses for their tests, and runs each test by the commands that damat would use. */
class HarnessTestsTest {
    private static final Pattern STATUS_IN_A_NAME = Pattern.compile("(\\d+)]?$");

    @TempDir
    private Path folder;

    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private final Map<String, String> outputs = new ConcurrentHashMap<>();

    /** With {@code newest}, the program comes from the folder NEWEST_TOOLS instead of the PATH. */
    private void need(String program, boolean newest) {
        if (newest) {
            Needs.that(
                    "NEWEST_TOOLS names a folder with the newest " + program,
                    "test -x \"$NEWEST_TOOLS/" + program + "\"");
            environment.put("PATH", System.getenv("NEWEST_TOOLS") + ":" + System.getenv("PATH"));
        } else {
            Needs.program(program);
        }
    }

    private Program.Ended shell(String script) {
        return Program.start(folder, environment, List.of("bash", "-c", script)).end();
    }

    private Listing list(Harness harness, String project, String build, String source) throws IOException {
        String fixture =
                Path.of("src/test/resources/harness", project).toAbsolutePath().toString();
        shell("cp -R " + Shell.word(fixture) + " 'my project' && cd 'my project' && " + build)
                .ok();
        Tools tools = Tools.inPlace(environment, new SupportFiles(folder.resolve("my support")));
        tools.support().install(harness);
        return harness.list(folder.resolve("my project").resolve(source).normalize(), tools);
    }

    private int status(Listing listing, String name) {
        Program.Ended ended = shell(listing.find(name).orElseThrow().commands().apply(Duration.ofMinutes(1)));
        outputs.put(name, ended.output());
        return ended.status();
    }

    private void assertStatusesAreAsNamed(Listing listing, int count) {
        Map<String, Integer> expected = new LinkedHashMap<>();
        Map<String, Integer> found = new LinkedHashMap<>();
        for (HarnessTest test : listing.tests()) {
            Matcher status = STATUS_IN_A_NAME.matcher(test.name());
            if (status.find() && !test.name().matches(".* #\\d|.*\\)\\[\\d]")) {
                expected.put(test.name(), Integer.parseInt(status.group(1)));
                found.put(test.name(), status(listing, test.name()));
            }
        }
        assertThat(found).as("%s", outputs).isEqualTo(expected);
        assertThat(listing.tests()).extracting(HarnessTest::name).hasSize(count);
    }

    private static HarnessTest named(Listing listing, String name) {
        return listing.find(name).orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCTestTestIsJudgedAsCTestJudgesItAndRunsWithWhatItNeeds(boolean newest) throws IOException {
        need("cmake", newest);
        Listing listing = list(Harness.CTEST, "cmake", "cmake -B build", "build");

        assertStatusesAreAsNamed(listing, 23);
        assertThat(named(listing, "a+b [x] 0").tags()).containsExactly("two_words");
        assertThat(named(listing, "client 0").sharing()).isEqualTo(new HarnessTest.Sharing(false, Set.of("port")));
        assertThat(named(listing, "client after that 0").sharing().runsAlone()).isTrue();
        assertThat(outputs.entrySet().stream()
                        .filter(output -> output.getValue().contains("Test project"))
                        .map(Map.Entry::getKey))
                .as("the tests for which ctest was started")
                .containsExactlyInAnyOrder(
                        "only ctest knows 1",
                        "only ctest knows 77",
                        "will fail with a high status 0",
                        "will fail but crashes 139");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMesonTestRunsAloneWhateverItsName(boolean newest) throws IOException {
        need("meson", newest);
        Listing listing = list(Harness.MESON, "meson", "meson setup build", "build");

        assertStatusesAreAsNamed(listing, 12);
        assertThat(Stream.of("board / link", "host / link", "host / link #2").map(name -> status(listing, name)))
                .containsExactly(77, 5, 0);
        assertThat(named(listing, "parse[0] 0").tags()).containsExactlyInAnyOrder("slow", "rdp");
        assertThat(named(listing, "parse0 3").sharing().runsAlone()).isTrue();
        assertThat(outputs.get("parse[0] 0")).as("it runs without Meson").isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachCaseOfPytestIsATestAndNothingIsWrittenIntoTheProject(boolean newest) throws IOException {
        need("pytest", newest);
        Listing listing = list(Harness.PYTEST, "pytest", "true", "tests");

        assertStatusesAreAsNamed(listing, 5);
        assertThat(named(listing, "tests/test_link.py::TestBoard::test_absent_77")
                        .tags())
                .containsExactly("slow", "test_link", "TestBoard");
        assertThat(shell("find 'my project' -type f").ok().lines()).hasSize(1);
    }

    @Test
    void aHarnessThatCannotListItsTestsShowsItsOwnError() {
        need("pytest", false);

        assertThatThrownBy(() ->
                        list(Harness.PYTEST, "pytest", "echo 'import no_such_board' > tests/test_broken.py", "tests"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("No module named 'no_such_board'");
    }

    @Test
    void eachCaseOfRobotFrameworkIsATest() throws IOException {
        String jar = Shell.word(
                Path.of("target/dependency/robotframework.jar").toAbsolutePath().toString());
        String robot = "#!/bin/sh\nexec java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -jar " + jar + " \"$@\"";
        String install =
                "mkdir -p .venv/bin && echo " + Shell.word(robot) + " > .venv/bin/robot && chmod +x .venv/bin/robot";
        Listing listing = list(Harness.ROBOT, "robot", install, "tests");

        assertThat(listing.tests()).extracting(HarnessTest::name).hasSize(6).contains("Other.More.Any* 1");
        assertThat(Stream.of("Same name 0", "Wrong value 1", "No board 77", "Too slow 124")
                        .parallel()
                        .map(name -> status(listing, "Link." + name)))
                .containsExactly(0, 1, 77, 124);
        assertThat(named(listing, "Link.Same name 0").tags()).containsExactly("slow", "Link");
        assertThat(outputs.get("Link.Same name 0")).doesNotContain("Samename");
        assertThat(outputs.get("Link.Wrong value 1")).contains("FAILED Wrong value 1\ntests/link.robot:13: 10 != 11");
    }

    @Test
    void aGoogleTestNameMayHoldSpacesAndDashes() throws IOException {
        Needs.that("GoogleTest is installed", "echo '#include <gtest/gtest.h>' | g++ -E -x c++ -");

        assertStatusesAreAsNamed(
                list(Harness.GOOGLETEST, "googletest", "g++ google.cpp -lgtest_main -lgtest -pthread", "a.out"), 5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-DOPTIONS"})
    void eachCaseOfAUnityProgramIsJudgedByItsOwnResult(String flag) throws IOException {
        assertStatusesAreAsNamed(
                list(Harness.UNITY, "unity", "mkdir out && gcc test_link.c -o out/test_link.out " + flag, "."), 4);
    }

    @Test
    void junitCasesRunWithTheSettingsThatThePomGivesSurefire() throws IOException {
        Listing listing = list(Harness.JUNIT, "junit", "true", ".");

        assertStatusesAreAsNamed(listing, 6);
        assertThat(status(listing, "sample.LinkTest#value(int)[1]")).isEqualTo(1);
        assertThat(status(listing, "sample.LinkTest#value(int)[2]")).isZero();
        assertThat(outputs.get("sample.LinkTest#value(int)[1]"))
                .contains("expected: <11> but was: <10>", "LinkTest.java:22");
        assertThat(named(listing, "sample.LinkTest#board77").tags()).containsExactly("slow", "LinkTest");
    }

    @Test
    void junit4NeedsNoPlatform() throws IOException {
        assertStatusesAreAsNamed(list(Harness.JUNIT, "junit4", "true", "."), 3);
    }
}
