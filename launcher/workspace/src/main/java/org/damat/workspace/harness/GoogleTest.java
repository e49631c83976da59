package org.damat.workspace.harness;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import tools.jackson.databind.JsonNode;

/** The tests of a GoogleTest program. Each is tagged with its suite. */
final class GoogleTest {
    private GoogleTest() {}

    static Listing list(Path program, Tools tools) throws IOException {
        Path folder = requireNonNull(program.getParent());
        String what = Problem.shownPath(program);
        // The plain list is of no use here, because names may hold spaces, and the program may print other lines.
        String script = "\"$0\" --gtest_list_tests --gtest_output=json:/dev/fd/3 3>&1 >/dev/null";
        String output = tools.output(what, folder, List.of("bash", "-c", script, program.toString()));
        Map<String, String> suiteOf = new LinkedHashMap<>();
        for (JsonNode suite : Tools.jsonIn(what, output).path("testsuites")) {
            String suiteName = suite.path("name").asString();
            suite.path("testsuite")
                    .forEach(test ->
                            suiteOf.put(suiteName + "." + test.path("name").asString(), suiteName));
        }
        return new Listing(suiteOf.entrySet().stream()
                .filter(test -> !test.getKey().matches("(.*[./])?DISABLED_.*"))
                .map(test -> new HarnessTest(test.getKey(), List.of(test.getValue()), HarnessTest.Sharing.ANY, _ -> {
                    List<String> words =
                            List.of(program.toString(), "--gtest_filter=" + filter(test.getKey(), suiteOf.keySet()));
                    return tools.support().load("googletest.sh") + new ShellCall(folder, words).function("damat_direct")
                            + "damat_googletest\n";
                }))
                .toList());
    }

    /** A filter has no way to quote its special characters, so each becomes a "?", which matches any character. */
    static String pattern(String name) {
        return name.replaceAll("[-:*]", "?");
    }

    /** Other tests that the pattern happens to match are left out by name. */
    static String filter(String name, Collection<String> allNames) {
        String pattern = pattern(name);
        if (!pattern.contains("?")) {
            return pattern;
        }
        Pattern matched = Pattern.compile(Pattern.quote(pattern).replace("?", "\\E.\\Q"));
        String others = allNames.stream()
                .filter(other -> !other.equals(name)
                        && matched.matcher(other).matches()
                        && !StringUtils.containsAny(other, ":*?"))
                .collect(joining(":"));
        return others.isEmpty() ? pattern : pattern + "-" + others;
    }
}
