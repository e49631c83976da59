package org.damat.workspace.discover;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.damat.faults.problem.Problem;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;
import org.damat.workspace.files.Folders;
import org.damat.workspace.harness.CTest;
import org.damat.workspace.harness.Harness;
import org.damat.workspace.harness.Listing;
import org.damat.workspace.harness.SupportFiles;
import org.damat.workspace.harness.Tools;

/**
 * The tests that were found in a project.
 *
 * @param others the other harnesses that the project seems to have
 */
public record Discovery(TestSource source, Listing listing, List<Harness> others) {
    /** Asks the likeliest harness that has any test, or the {@code chosen} one. It writes no file of a workspace. */
    public static Discovery in(Path given, Optional<Harness> chosen, Consumer<String> notes) throws IOException {
        if (!Files.exists(given)) {
            throw new Problem(given.toString(), "does not exist", "Name a project, a build folder or a test program")
                    .refusal();
        }
        Path path = given.toRealPath();
        List<TestSource> all = Candidates.in(path);
        List<TestSource> candidates = chosen.map(harness -> List.of(all.stream()
                        .filter(candidate -> candidate.harness() == harness)
                        .findFirst()
                        .orElse(new TestSource(harness, path))))
                .orElse(all);
        Path temporary = Files.createTempDirectory("damat-discover");
        try {
            Tools tools = Tools.inPlace(Command.callerEnvironment(), new SupportFiles(temporary));
            for (TestSource source : candidates) {
                tools.support().install(source.harness());
                Listing listing = listAfterAnyBuild(source, tools, notes);
                if (!listing.tests().isEmpty()) {
                    Stream<Harness> later = candidates.stream()
                            .dropWhile(each -> !each.equals(source))
                            .skip(1)
                            .map(TestSource::harness);
                    return new Discovery(
                            source,
                            listing,
                            later.filter(harness -> harness != Harness.UNITY).toList());
                }
            }
        } finally {
            Folders.delete(temporary);
        }
        throw nothingIn(given, candidates.getFirst().harness()).refusal();
    }

    private static Listing listAfterAnyBuild(TestSource source, Tools tools, Consumer<String> notes)
            throws IOException {
        if (source.harness() == Harness.CEEDLING || source.harness() == Harness.JUNIT) {
            notes.accept("Building the tests, to ask " + source.harness().title() + " for their names.");
        }
        if (source.harness() == Harness.CEEDLING) {
            tools.output("ceedling", source.path(), List.of("ceedling", "test:build_only"));
        }
        Listing listing = source.list(tools);
        if (source.harness() != Harness.CTEST || listing.tests().stream().noneMatch(CTest::standsForUnbuiltTests)) {
            return listing;
        }
        notes.accept("Building the tests, since CTest learns some of their names from their programs.");
        List<String> build = List.of(
                "cmake",
                "--build",
                ".",
                "--parallel",
                Integer.toString(Runtime.getRuntime().availableProcessors()));
        // It fails if the source already includes the header, which the workspace has yet to make.
        if (!Programs.run(new Command(build, source.path(), tools.environment()), Tools.LIMIT)
                .succeeded()) {
            notes.accept(
                    "That build failed, so each of those programs is one row. Later, damat discover gives each case a row.");
        }
        return source.list(tools);
    }

    private static Problem nothingIn(Path given, Harness likeliest) {
        if (likeliest != Harness.UNITY) {
            return new Problem(
                    given.toString(),
                    likeliest.title() + " lists no test there",
                    "Switch the project's tests on, and build them");
        }
        String fix = "Build the tests first, or name their folder or program after --discover";
        if (Files.exists(given.resolve("CMakeLists.txt"))) {
            fix = "Make one with: cmake -B build";
        } else if (Files.exists(given.resolve("meson.build"))) {
            fix = "Make one with: meson setup build";
        }
        String what = "holds no CMake or Meson build folder,"
                + " and no tests of pytest, JUnit under Maven, Unity, Ceedling or Robot Framework";
        return new Problem(given.toString(), what, fix);
    }
}
