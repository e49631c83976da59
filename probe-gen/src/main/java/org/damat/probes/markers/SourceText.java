package org.damat.probes.markers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.probes.jvm.ProbeClass;

/** A source file. Each of its bytes is one character here, so that any encoding comes back as it was. */
public record SourceText(String name, String text) {
    static final String BOM = "\u00ef\u00bb\u00bf";

    /** Ends each line that was inserted. */
    static final String TAG = "/* damat probe */";

    /** Begins a line of the user's template, which could not be known again by its form. */
    static final String TEMPLATE_TAG = "/* damat: */";

    static final String OPEN = "/*damat:*/";
    static final String CLOSE = "/*:damat*/";

    private static final Pattern COMMENT_OR_LITERAL = Pattern.compile(String.join(
            "|",
            "//[^\\r\\n]*",
            "/\\*(?s:.*?)(?:\\*/|\\z)",
            "\\b(?:u8|[uUL])?R\"([^()\\s]{0,16})\\((?s:.*?)\\)\\1\"",
            "\"{3}(?:[^\"\\\\]++|\\\\(?s:.)|\"(?!\"\"))*+\"{3}",
            "\"[^\"\\\\\\n]*+(?:\\\\(?s:.)[^\"\\\\\\n]*+)*+\"",
            "'(?:\\\\.[^'\\n]{0,8}|[^'\\\\\\n])'"));

    /** Some text, and where in a file it goes. */
    record Insertion(int at, String text) {}

    /** Text from the command line, as a file's bytes. */
    static String inBytes(String typed) {
        return new String(typed.getBytes(UTF_8), ISO_8859_1);
    }

    public boolean isJava() {
        return name.endsWith(".java");
    }

    /** Whether its code, apart from comments and strings, names the Java probes' class. */
    public boolean usesTheProbeClass() {
        return text.contains(ProbeClass.SIMPLE_NAME) && code().contains(ProbeClass.SIMPLE_NAME);
    }

    /** Whole lines, for the start of a line or the end of the file. */
    Insertion lines(int at, Stream<String> lines) {
        String end = text.startsWith("\r\n", nextLine(0) - 2) ? "\r\n" : "\n";
        String tagged = lines.map(line -> line + " " + TAG).collect(joining(end));
        boolean endsOpen = at == text.length() && !text.endsWith("\n");
        return new Insertion(at, endsOpen ? end + tagged : tagged + end);
    }

    /** A part of a line. */
    static Insertion span(int at, String code) {
        return new Insertion(at, OPEN + code + CLOSE);
    }

    SourceText with(List<Insertion> insertions) {
        StringBuilder edited = new StringBuilder();
        int done = 0;
        for (Insertion next : insertions.stream()
                .sorted(Comparator.comparingInt(Insertion::at))
                .toList()) {
            edited.append(text, done, next.at()).append(next.text());
            done = next.at();
        }
        return new SourceText(name, edited.append(text, done, text.length()).toString());
    }

    Stream<MatchResult> commentsAndLiterals() {
        return COMMENT_OR_LITERAL.matcher(text).results();
    }

    /** The text with its comments and literals blanked, and all else in its place. */
    String code() {
        return COMMENT_OR_LITERAL
                .matcher(text)
                .replaceAll(found -> found.group().replaceAll("[^\\n]", " "));
    }

    /** Of the first line. */
    int start() {
        return text.startsWith(BOM) ? BOM.length() : 0;
    }

    /** The start of the line after the one that holds that place. */
    int nextLine(int at) {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end + 1;
    }

    String place(int at) {
        return name + ":" + (1 + StringUtils.countMatches(text.substring(0, at), '\n'));
    }
}
