package org.damat.probes.markers;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.probes.header.Header;

/** Finds the place for our header in a C file. */
final class Includes {
    private static final Pattern STRUCTURE = Pattern.compile(
            "(?m)^(?:" + SourceText.BOM + ")?[ \\t]*#[ \\t]*(if|el|endif|include|define[ \\t]+_\\w+_SOURCE)|[{}]");
    private static final Pattern OURS =
            Pattern.compile("(?m)^[ \\t]*#[ \\t]*include.*" + Pattern.quote(Header.FILE_NAME));

    private Includes() {}

    /**
     * After the last include or feature macro before the first probe, since system headers must see those first; but
     * not inside braces, or an #if that ends before the probe.
     */
    static Optional<SourceText.Insertion> needed(SourceText source, String code, int firstProbe) {
        if (OURS.matcher(source.text()).find()) {
            return Optional.empty();
        }
        Deque<Integer> outside = new ArrayDeque<>();
        int best = source.start();
        int braces = 0;
        for (MatchResult found :
                STRUCTURE.matcher(code.substring(0, firstProbe)).results().toList()) {
            switch (Objects.requireNonNullElse(found.group(1), found.group())) {
                case "{" -> braces++;
                case "}" -> braces--;
                case "if" -> outside.push(best);
                case "el" -> best = Objects.requireNonNullElse(outside.peek(), best);
                case "endif" -> best = closed(outside, best, source, code, found, braces);
                default -> best = braces == 0 && !isInADeclaration(code, found) ? below(source, code, found) : best;
            }
        }
        return Optional.of(source.lines(best, Stream.of("#include \"" + Header.FILE_NAME + "\"")));
    }

    /** What was included under a condition comes before us too, so the place moves below its #endif. */
    private static int closed(
            Deque<Integer> outside, int best, SourceText source, String code, MatchResult endif, int braces) {
        int before = Objects.requireNonNullElse(outside.poll(), best);
        return before != best && braces == 0 ? below(source, code, endif) : before;
    }

    /** A comment may begin on the directive's line and run on. */
    private static int below(SourceText source, String code, MatchResult directive) {
        int next = source.nextLine(directive.end());
        int opened = source.text().lastIndexOf("/*", next - 1);
        boolean runsOn = opened > directive.start()
                && code.charAt(opened) == ' '
                && source.text().indexOf("*/", opened) >= next;
        return runsOn ? source.nextLine(source.text().indexOf("*/", opened)) : next;
    }

    /** As in {@code text = #include "text.inc" ;}. */
    private static boolean isInADeclaration(String code, MatchResult directive) {
        int before = directive.start() - 1;
        while (before >= 0 && Character.isWhitespace(code.charAt(before))) {
            before--;
        }
        return before >= 0 && "=,(".indexOf(code.charAt(before)) >= 0;
    }
}
