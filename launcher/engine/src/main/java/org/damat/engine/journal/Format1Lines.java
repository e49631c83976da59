package org.damat.engine.journal;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites a line of a format 1 journal as format 2 has it. Format 1 stored the cause of an answer as a sentence. */
final class Format1Lines {
    private static final Map<Pattern, TestOutcome.Cause> CAUSES = Stream.of(
                    Map.entry("", TestOutcome.Cause.PASSED),
                    Map.entry("skipped itself", TestOutcome.Cause.SKIPPED),
                    Map.entry("failed with status (\\d+)", TestOutcome.Cause.EXIT_STATUS),
                    Map.entry("failed", TestOutcome.Cause.REPORTED_FAILURE),
                    Map.entry("crashed with signal (\\d+)", TestOutcome.Cause.SIGNAL),
                    Map.entry("was ended when it held (\\d+) MB.*", TestOutcome.Cause.MEMORY),
                    Map.entry("timed out", TestOutcome.Cause.REPORTED_TIMEOUT),
                    Map.entry("timed out after (\\d+\\.\\d) s", TestOutcome.Cause.SOFT_TIMEOUT),
                    Map.entry("the script left no whole row.*", TestOutcome.Cause.NO_ROW),
                    Map.entry("DAMAt_before_test.sh did not.*", TestOutcome.Cause.BEFORE_SCRIPT),
                    Map.entry("DAMAt_after_test.sh exited with status (\\d+).*", TestOutcome.Cause.AFTER_SCRIPT),
                    Map.entry("an old binary ran, or.*", TestOutcome.Cause.OTHER_HEADER),
                    Map.entry("the program was built with the header.*", TestOutcome.Cause.OTHER_TABLE),
                    Map.entry("an old binary ran: .*", TestOutcome.Cause.EARLIER_BUILD),
                    Map.entry("the wrong binary ran: it has mutant (-?\\d+).*", TestOutcome.Cause.OTHER_MUTANT))
            .collect(toMap(each -> Pattern.compile(each.getKey(), Pattern.DOTALL), Map.Entry::getValue));

    private Format1Lines() {}

    static ObjectNode upgrade(JsonNode line) {
        ObjectNode entry = object(line);
        switch (entry.path("entry").asString()) {
            case "started" -> {
                object(entry.putNull("provenance").path("rules")).put("hangMillis", 0);
                object(entry.path("table")).putNull("layouts");
            }
            case "placed" -> entry.put("isolation", entry.required("sandboxed").asBoolean() ? "SANDBOX" : "NONE");
            case "built" ->
                entry.put(
                        "status",
                        NumberUtils.toInt(
                                StringUtils.getDigits(entry.required("failure").asString())));
            case "concluded" -> entry.put("likelyKilled", 0);
            case "executed" -> execution(entry);
            case "counted" ->
                entry.put("entry", "memo")
                        .put("name", "undecided")
                        .putArray("numbers")
                        .add(entry.required("undecided"));
            case "divided" -> entry.put("entry", "memo").put("name", "owners").set("numbers", entry.required("owners"));
            case "settled" -> imported(entry);
            case "merged" ->
                entry.put("entry", "import-ended")
                        .set("sources", entry.required("shards"))
                        .putArray("counts");
            default -> {
                // The other entries have not changed.
            }
        }
        return entry;
    }

    private static void execution(ObjectNode entry) {
        object(entry.path("usage")).set("lastBegun", entry.required("id"));
        object(entry.path("applications")).put("undone", false);
        if (entry.path("observation") instanceof ObjectNode observation) {
            observation.putObject("notices");
        }
        ObjectNode answer = object(entry.path("answer"));
        CAUSES.forEach((sentence, cause) -> {
            Matcher found = sentence.matcher(answer.required("detail").asString());
            if (found.matches()) {
                double number = found.groupCount() == 0 ? 0 : Double.parseDouble(found.group(1));
                answer.set("cause", JournalLine.JSON.valueToTree(cause));
                answer.put("number", Math.round(cause == TestOutcome.Cause.SOFT_TIMEOUT ? 1000 * number : number));
            }
        });
    }

    private static void imported(ObjectNode entry) {
        entry.put("entry", "imported").set("open", entry.required("unheard"));
        for (JsonNode testResult : entry.path("trials")) {
            object(testResult).put("failures", 0);
            testResult.path("executions").forEach(Format1Lines::upgrade);
        }
        if (entry.hasNonNull("failedBuild")) {
            upgrade(entry.path("failedBuild"));
        }
    }

    private static ObjectNode object(JsonNode node) {
        if (node instanceof ObjectNode object) {
            return object;
        }
        throw new IllegalArgumentException("not a JSON object");
    }
}
