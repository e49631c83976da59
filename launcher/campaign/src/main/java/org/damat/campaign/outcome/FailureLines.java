package org.damat.campaign.outcome;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.damat.faults.wording.Text;

/** Picks from a test's output the lines that say what failed. Harnesses often print many passes and totals after those. */
final class FailureLines {
    private static final int MOST_LINES = 12;
    private static final int LONGEST_LINE = 400;

    /** A line that starts the report of a failure, and the most lines that belong to that report after it. */
    private record Start(Pattern pattern, int following) {
        Start(String pattern, int following) {
            this(Pattern.compile(pattern), following);
        }
    }

    private static final List<Start> STARTS = List.of(
            // damat's own commands for CTest, Meson, JUnit and Robot Framework
            new Start("(FAILED|TIMED OUT):? (?!.*::.* - )", 8),
            // Unity, Check and cmocka
            new Start(".*:\\d+:.*:(FAIL|[FE]:)", 0),
            new Start("\\[ +(ERROR|LINE) +] --- ", 0),
            // GoogleTest, Catch2 and doctest
            new Start(".*:\\d+: (Failure|FAILED:|(FATAL )?ERROR: )", 6),
            new Start("\\[ {2}FAILED {2}] .* ms\\)", 0),
            // pytest and unittest
            new Start("_+ (ERROR at .*|\\S+) _+$", 40),
            new Start("(FAIL|ERROR): \\w+ \\(", 12),
            // Maven's summary, JUnit's console launcher and JUnit 4
            new Start("\\[ERROR] (Failures|Errors): *$", 4),
            new Start("Failures \\(\\d+\\):", 30),
            new Start("\\d+\\) \\S+\\([\\w.$]+\\)$", 30),
            // Robot Framework's console and TAP
            new Start(".*\\| FAIL \\|$", 1),
            new Start("not ok \\d+(?!.*# TODO)", 0),
            // assert in C, GLib and Java; the sanitizers
            new Start(".*(\\bAssertion\\b.*\\bfailed|\\bassertion failed)", 0),
            new Start(".*Exception in thread \".*\" ", 3),
            new Start(".*(ERROR|SUMMARY): \\w+Sanitizer|.*: runtime error: ", 0));

    private static final Pattern END_OF_REPORT = Pattern.compile(
            "\\s*$|\\[ {2}FAILED {2}]|\\[(INFO|ERROR)] *($|Tests run)|={4,} |-{4,} Captured|\\d+ tests?, ");

    private static final Pattern NOISE = Pattern.compile(
            "\\s*([-=_^~ ]+$|(at )?(java\\.base/|org\\.(junit|opentest4j)\\.[\\w.$]+\\(|\\[\\.\\.\\.]))");

    private FailureLines() {}

    /** Nothing if the output has no report of a failure that damat knows. */
    static Optional<String> in(String output) {
        // Most output has none of these, and a search for them is far quicker than the patterns.
        if (!Strings.CS.containsAny(
                output, "FAIL", "Fail", "fail", "ERROR", "rror", "TIMED", ":F:", ":E:", "not ok", "Exception")) {
            return Optional.empty();
        }
        Set<String> picked = new LinkedHashSet<>();
        int following = 0;
        for (String whole :
                Text.printable(output.replaceAll("\\e\\[[\\d;]*m", "")).lines().toList()) {
            String line = StringUtils.abbreviate(whole, LONGEST_LINE);
            Optional<Start> start = STARTS.stream()
                    .filter(each -> each.pattern().matcher(line).lookingAt())
                    .findFirst();
            if (start.isPresent()) {
                following = start.get().following();
                picked.add(line);
            } else if (following-- > 0 && !NOISE.matcher(line).lookingAt()) {
                if (END_OF_REPORT.matcher(line).lookingAt()) {
                    following = 0;
                } else {
                    picked.add(line);
                }
            } else if (line.isEmpty()) {
                following = 0;
            }
        }
        return picked.isEmpty()
                ? Optional.empty()
                : Optional.of(picked.stream().limit(MOST_LINES).collect(joining("\n")));
    }
}
