package org.damat.workspace.harness;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.damat.workspace.command.Shell;
import tools.jackson.databind.JsonNode;

/** The tests of a Meson build folder. Suites become tags. */
final class Meson {
    private Meson() {}

    static Listing list(Path build, Tools tools) throws IOException {
        List<JsonNode> entries = tools.jsonAnswers("meson", build, script(tools, "list"));
        Map<String, Long> uses =
                entries.stream().collect(groupingBy(entry -> entry.path("name").asString(), counting()));
        return new Listing(entries.stream()
                .map(entry -> test(entry, uses.getOrDefault(entry.path("name").asString(), 0L) > 1, build, tools))
                .toList());
    }

    private static List<String> script(Tools tools, String argument) {
        return List.of("meson", "runpython", tools.support().path("damat_meson.py"), argument);
    }

    private static HarnessTest test(JsonNode entry, boolean sharesItsName, Path build, Tools tools) {
        List<String> suites = Tools.strings(entry.path("suites"));
        List<String> tags = suites.stream()
                .map(suite -> StringUtils.substringAfter(suite, ":"))
                .toList();
        String name = entry.path("name").asString();
        if (sharesItsName && !suites.isEmpty()) {
            name = StringUtils.defaultIfEmpty(tags.getFirst(), suites.getFirst()) + " / " + name;
        }
        HarnessTest.Sharing sharing =
                new HarnessTest.Sharing(!entry.path("parallel").asBoolean(), Set.of());
        String functions = tools.support().load("meson.sh")
                + new ShellCall(build, script(tools, entry.path("number").asString())).function("damat_through_meson");
        if (!entry.has("command")) {
            return new HarnessTest(name, tags, sharing, _ -> functions + "damat_meson_by_harness\n");
        }
        ShellCall call = directCall(entry, build);
        String judge = "damat_meson_directly " + entry.path("shouldFail").asBoolean() + "\n";
        return new HarnessTest(name, tags, sharing, limit -> functions + call.function("damat_direct", limit) + judge);
    }

    private static ShellCall directCall(JsonNode entry, Path build) {
        ShellCall call = new ShellCall(
                        build.resolve(entry.path("folder").asString()), Tools.strings(entry.path("command")))
                .limitedTo(entry.path("timeout").asDouble());
        for (Map.Entry<String, JsonNode> variable : entry.path("variables").properties()) {
            call = variable.getValue().isNull()
                    ? call.after("unset " + Shell.word(variable.getKey()))
                    : call.with(variable.getKey(), variable.getValue().asString());
        }
        return call;
    }
}
