package org.damat.workspace.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.damat.workspace.command.Shell;
import tools.jackson.databind.JsonNode;

/** The tests of a CMake build folder. Labels become tags. A test runs with its fixtures and the tests that it depends on. */
public final class CTest {
    /** gtest_discover_tests lists this in place of the tests of a program that has not been built. */
    private static final String NOT_BUILT = "_NOT_BUILT";

    private final Path build;
    private final List<String> ctest;
    private final List<CTestEntry> entries;
    private final CTestOrder order;
    private final SupportFiles support;
    private final boolean hasCustomCommands;

    private CTest(Path build, Tools tools) throws IOException {
        this.build = build;
        this.support = tools.support();
        String configuration = tools.environment()
                .getOrDefault("CMAKE_CONFIG_TYPE", CMakeCache.of(build).defaultConfiguration());
        this.ctest = configuration.isEmpty() ? List.of("ctest") : List.of("ctest", "--build-config", configuration);
        String output = tools.output("ctest", build, ctestWith("--show-only=json-v1"));
        JsonNode tests = Tools.jsonIn("ctest", output).path("tests");
        this.entries = IntStream.range(0, tests.size())
                .mapToObj(index -> CTestEntry.of(index + 1, tests.get(index)))
                .filter(entry -> !entry.isOn("DISABLED"))
                .toList();
        this.order = new CTestOrder(entries);
        Path custom = build.resolve("CTestCustom.cmake");
        this.hasCustomCommands = Files.exists(custom)
                && Strings.CS.containsAny(Files.readString(custom, ISO_8859_1), "_PRE_TEST", "_POST_TEST");
    }

    static Listing list(Path build, Tools tools) throws IOException {
        CTest suite = new CTest(build, tools);
        List<HarnessTest> tests = suite.entries.stream()
                .filter(entry -> !suite.order.isFixture(entry))
                .map(entry -> suite.test(entry.name(), List.of(entry)))
                .toList();
        return new Listing(tests, suite::allOfAProgram);
    }

    public static boolean standsForUnbuiltTests(HarnessTest test) {
        return test.name().contains(NOT_BUILT);
    }

    /** A list that was made before the program could be built has one row for all of its tests. */
    private Optional<HarnessTest> allOfAProgram(String name) {
        String program = StringUtils.substringBefore(name, NOT_BUILT);
        List<CTestEntry> tests = entries.stream()
                .filter(entry -> name.contains(NOT_BUILT)
                        && entry.command().stream().anyMatch(word -> word.endsWith("/" + program)))
                .toList();
        return tests.isEmpty() ? Optional.empty() : Optional.of(test(name, tests));
    }

    private HarnessTest test(String name, List<CTestEntry> wanted) {
        List<CTestEntry> steps = order.stepsFor(wanted);
        HarnessTest.Sharing sharing = new HarnessTest.Sharing(
                steps.stream().anyMatch(step -> step.isOn("RUN_SERIAL")),
                steps.stream()
                        .flatMap(step -> step.values("RESOURCE_LOCK").stream())
                        .collect(toSet()));
        return new HarnessTest(name, wanted.getFirst().values("LABELS"), sharing, limit -> {
            StringBuilder commands = new StringBuilder(support.load("ctest.sh"));
            for (CTestEntry step : order.stepsFor(wanted)) {
                String role = wanted.equals(List.of(step))
                        ? "test"
                        : step.values("FIXTURES_CLEANUP").isEmpty() ? "needed" : "cleanup";
                commands.append(step(step, role, limit));
            }
            return commands + "damat_ctest_end\n";
        });
    }

    /** Its number selects exactly one test, even where two have the same name. */
    private String step(CTestEntry entry, String role, Duration limit) {
        List<String> selected = ctestWith(
                "--tests-information",
                "0,0,0," + entry.number(),
                "--fixture-exclude-any",
                ".*",
                "--no-tests=error",
                "--output-on-failure");
        String direct = entry.directCall(build)
                .filter(_ -> !hasCustomCommands)
                .map(call -> call.function("damat_direct", limit) + entry.passRules())
                .orElse("unset -f damat_direct\n");
        return new ShellCall(build, selected).function("damat_through_ctest") + direct + "damat_ctest_step " + role
                + " " + Shell.word(entry.name()) + "\n";
    }

    private List<String> ctestWith(String... words) {
        return Stream.concat(ctest.stream(), Stream.of(words)).toList();
    }
}
