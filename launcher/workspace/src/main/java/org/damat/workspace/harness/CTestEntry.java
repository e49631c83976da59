package org.damat.workspace.harness;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.workspace.command.Shell;
import tools.jackson.databind.JsonNode;

/**
 * One test or fixture in CTest's list.
 *
 * @param number its place in that list, from 1
 * @param command empty if its program has not been built
 */
record CTestEntry(int number, String name, List<String> command, Map<String, List<String>> properties) {
    /** The properties that damat carries out itself, and those that do not change what a test does. */
    private static final Set<String> UNDERSTOOD = Set.of(
            "ATTACHED_FILES",
            "ATTACHED_FILES_ON_FAIL",
            "COST",
            "DEF_SOURCE_LINE",
            "DEPENDS",
            "DISABLED",
            "ENVIRONMENT",
            "ENVIRONMENT_MODIFICATION",
            "FAIL_REGULAR_EXPRESSION",
            "FIXTURES_CLEANUP",
            "FIXTURES_REQUIRED",
            "FIXTURES_SETUP",
            "LABELS",
            "MEASUREMENT",
            "PASS_REGULAR_EXPRESSION",
            "PROCESSORS",
            "RESOURCE_LOCK",
            "RUN_SERIAL",
            "SKIP_REGULAR_EXPRESSION",
            "SKIP_RETURN_CODE",
            "TIMEOUT",
            "WILL_FAIL",
            "WORKING_DIRECTORY");

    private static final List<String> PATTERNS = List.of("PASS", "FAIL", "SKIP");
    private static final Pattern MODIFICATION = Pattern.compile("(?s)([A-Za-z_]\\w*)=(\\w+):(.*)");
    private static final String FILTER = "--gtest_filter=";

    static CTestEntry of(int number, JsonNode test) {
        Map<String, List<String>> properties = new HashMap<>();
        for (JsonNode property : test.path("properties")) {
            JsonNode value = property.path("value");
            Stream<JsonNode> values = value.isArray() ? value.valueStream() : Stream.of(value);
            properties.put(
                    property.path("name").asString(),
                    values.map(each -> each.asString("")).toList());
        }
        return new CTestEntry(number, test.path("name").asString(), Tools.strings(test.path("command")), properties);
    }

    List<String> values(String property) {
        return properties.getOrDefault(property, List.of());
    }

    private String value(String property, String otherwise) {
        return values(property).stream().findFirst().orElse(otherwise);
    }

    boolean isOn(String property) {
        return value(property, "").equals("true");
    }

    /** Nothing if only CTest can run it in the right way. */
    Optional<ShellCall> directCall(Path build) {
        if (command.isEmpty()
                || !UNDERSTOOD.containsAll(properties.keySet())
                || !PATTERNS.stream().allMatch(kind -> pattern(kind).isPresent())) {
            return Optional.empty();
        }
        ShellCall call = new ShellCall(build.resolve(value("WORKING_DIRECTORY", ".")), repairedCommand())
                .limitedTo(Double.parseDouble(value("TIMEOUT", "0")))
                .with("CTEST_INTERACTIVE_DEBUG_MODE", "1");
        for (String variable : values("ENVIRONMENT")) {
            if (variable.indexOf('=') < 1) {
                return Optional.empty();
            }
            call = call.with(StringUtils.substringBefore(variable, "="), StringUtils.substringAfter(variable, "="));
        }
        Optional<ShellCall> modified = Optional.of(call);
        for (String modification : values("ENVIRONMENT_MODIFICATION")) {
            modified = modified.flatMap(before -> modify(before, modification));
        }
        return modified;
    }

    /** gtest_discover_tests writes a name with a dash into a filter as it is. That selects no test, and so always passes. */
    private List<String> repairedCommand() {
        boolean discovered = command.contains("--gtest_also_run_disabled_tests");
        return command.stream()
                .map(word -> discovered && word.startsWith(FILTER)
                        ? FILTER + GoogleTest.pattern(word.substring(FILTER.length()))
                        : word)
                .toList();
    }

    private static Optional<ShellCall> modify(ShellCall call, String modification) {
        Matcher parts = MODIFICATION.matcher(modification);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String name = parts.group(1);
        String value = Shell.word(parts.group(3));
        return Optional.ofNullable(
                switch (parts.group(2)) {
                    case "set" -> call.with(name, parts.group(3));
                    case "unset" -> call.after("unset " + name);
                    case "string_append" -> call.after("export %1$s=${%1$s}%2$s".formatted(name, value));
                    case "string_prepend" -> call.after("export %1$s=%2$s${%1$s}".formatted(name, value));
                    case "path_list_append" -> call.after("export %1$s=${%1$s:+${%1$s}:}%2$s".formatted(name, value));
                    case "path_list_prepend" -> call.after("export %1$s=%2$s${%1$s:+:${%1$s}}".formatted(name, value));
                    default -> null;
                });
    }

    /** The variables from which ctest.sh decides whether it has passed. */
    String passRules() {
        String patterns = PATTERNS.stream()
                .map(kind -> " damat_" + kind.toLowerCase(Locale.ROOT) + "_pattern="
                        + Shell.word(pattern(kind).orElseThrow()))
                .collect(joining());
        return "damat_will_fail=" + isOn("WILL_FAIL") + " damat_skip_status="
                + Shell.word(value("SKIP_RETURN_CODE", "")) + patterns + "\n";
    }

    private Optional<String> pattern(String kind) {
        List<Optional<String>> patterns = values(kind + "_REGULAR_EXPRESSION").stream()
                .map(CMakePattern::forBash)
                .toList();
        return patterns.contains(Optional.<String>empty())
                ? Optional.empty()
                : Optional.of(patterns.stream()
                        .map(pattern -> "(" + pattern.orElseThrow() + ")")
                        .collect(joining("|")));
    }
}
