package org.damat.workspace.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.workspace.command.Programs;
import org.damat.workspace.command.Shell;

/** The cases of Unity test programs, which Ceedling or any other build has made. Each is tagged with its program. */
final class Unity {
    private static final Pattern RESULT = Pattern.compile("(?m)^.*?:\\d+:(.+?):(?:\\e\\[\\d+m)?(?:PASS|FAIL|IGNORE)");
    private static final Pattern FIXTURE_RESULT = Pattern.compile("TEST\\((\\w+), (\\w+)\\)");
    private static final Pattern LISTED = Pattern.compile("(?m)^ {2}(\\w.*)$");
    private static final Pattern TOTALS = Pattern.compile("\\d+ Tests \\d+ Failures \\d+ Ignored");

    private final Path program;
    private final Path folder;
    private final Tools tools;

    private Unity(Path program, Path folder, Tools tools) {
        this.program = program;
        this.folder = folder;
        this.tools = tools;
    }

    /** The programs start in {@code folder}. */
    static Listing list(Path source, Path folder, Tools tools) throws IOException {
        List<HarnessTest> tests = new ArrayList<>();
        List<String> finder = List.of("bash", tools.support().path("find-unity-programs.sh"), source.toString());
        for (String answer : tools.answers("The search for Unity programs", folder, finder)) {
            Unity unity = new Unity(Path.of(StringUtils.substringAfter(answer, " ")), folder, tools);
            tests.addAll(
                    switch (StringUtils.substringBefore(answer, " ")) {
                        case "fixture" -> unity.fixtureCases();
                        case "options" -> unity.cases(List.of("-l"));
                        default -> unity.cases(List.of());
                    });
        }
        return new Listing(tests);
    }

    /** A program that cannot list its cases runs them all instead, and prints a result for each. */
    private List<HarnessTest> cases(List<String> options) throws IOException {
        Programs.Output said = tools.run(folder, words(options));
        boolean ranThem = TOTALS.matcher(said.text()).find();
        if (!ranThem && (options.isEmpty() || !said.succeeded())) {
            throw Tools.failure(Problem.shownPath(program), said);
        }
        return (ranThem ? RESULT : LISTED)
                .matcher(said.text())
                .results()
                .map(line -> line.group(1))
                .distinct()
                // In Unity's filters, commas and quotes are special, and they occur in the arguments of a case.
                .map(name -> test(
                        name,
                        "damat_unity " + Shell.word(name),
                        ranThem
                                ? List.of()
                                : List.of(name.contains("(") ? "-f" : "-n", StringUtils.substringBefore(name, "("))))
                .toList();
    }

    private List<HarnessTest> fixtureCases() throws IOException {
        Programs.Output said = tools.run(folder, words(List.of("-v")));
        if (!TOTALS.matcher(said.text()).find()) {
            throw Tools.failure(Problem.shownPath(program), said);
        }
        return FIXTURE_RESULT
                .matcher(said.text())
                .results()
                .map(found -> List.of(found.group(1), found.group(2)))
                .distinct()
                .map(names -> test(
                        String.join(".", names),
                        "damat_unity_fixture " + String.join(" ", names),
                        List.of("-v", "-g", names.getFirst(), "-n", names.getLast())))
                .toList();
    }

    private HarnessTest test(String name, String judge, List<String> options) {
        String suite = FilenameUtils.getBaseName(program.toString());
        String commands =
                tools.support().load("unity.sh") + new ShellCall(folder, words(options)).function("damat_direct");
        return new HarnessTest(suite + ":" + name, List.of(suite), commands + judge + "\n");
    }

    private List<String> words(List<String> options) {
        return Stream.concat(Stream.of(program.toString()), options.stream()).toList();
    }
}
