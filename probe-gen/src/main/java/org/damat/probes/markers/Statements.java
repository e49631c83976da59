package org.damat.probes.markers;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the brackets of C or Java code, to tell where one more statement can go without changing the others. */
final class Statements {
    private static final Pattern TOKEN = Pattern.compile(
            "(?m)^(?:" + SourceText.BOM + ")?[ \\t]*#[ \\t]*(\\w*)(?:[^\\n\\\\]++|\\\\\\r?\\n?)*+|\\w+|::|\\S");
    private static final String NEXT = "\\s*+(?:#[^\\n]*+\\s*+)*+";
    private static final Pattern CONTINUES = Pattern.compile(NEXT + "(else|catch|finally)\\b(?!\\s*:)");
    private static final Pattern COMES_FIRST = Pattern.compile(NEXT + "(super|this)\\s*\\(");
    private static final Pattern TAKES_A_PRAGMA = Pattern.compile("\\s*+((for|while|do)\\b|\\{)");
    private static final Set<String> JUMPS = Set.of("return", "break", "continue", "goto", "throw", "switch");
    private static final Pattern OF_A_LOOP = Pattern.compile("#\\s*pragma\\b.*(unroll|ivdep|vector|loop|omp|acc)");
    private static final String PRAGMA = "a loop's pragma";

    /**
     * The innermost open bracket, and the statement that has begun in it.
     *
     * @param first the statement's first token; between statements, that of what came just before, if it matters
     */
    private record Level(@Nullable Level outer, boolean holdsStatements, String first, String last, int tokens) {
        Level reading(String token) {
            return new Level(outer, holdsStatements, tokens == 0 ? token : first, token, tokens + 1);
        }

        Level behind(String before) {
            return new Level(outer, holdsStatements, before, "", 0);
        }
    }

    /** An open #if: where it began, and where the code may be at its end, its last branch aside. */
    private record Choice(Level before, List<Level> ends) {}

    private final String code;
    private final Matcher tokens;
    private final Deque<Choice> choices = new ArrayDeque<>();
    private Level level = new Level(null, false, "", "", 0);
    private int done;

    /** {@code code} has no comments or literals. */
    Statements(String code) {
        this.code = code;
        this.tokens = TOKEN.matcher(code);
    }

    /** Places must be asked for in order. */
    boolean fitsAt(int place) {
        for (tokens.region(done, place); tokens.find(); ) {
            if (tokens.group(1) == null) {
                level = after(tokens.group());
            } else {
                follow(OF_A_LOOP.matcher(tokens.group()).find() ? PRAGMA : tokens.group(1));
            }
        }
        done = place;
        return level.holdsStatements() && level.tokens() == 0 && !follows(CONTINUES);
    }

    /** What a new statement there would do wrong. */
    Optional<String> objectionAt(int place) {
        if (!fitsAt(place)) {
            return Optional.of(
                    "would be outside any function, inside another statement, or the whole body of an if or a loop");
        }
        if (JUMPS.contains(level.first())) {
            return Optional.of("would never be reached");
        }
        boolean parts = follows(COMES_FIRST) || (level.first().equals(PRAGMA) && follows(TAKES_A_PRAGMA));
        return parts ? Optional.of("would come before a statement that must be first") : Optional.empty();
    }

    private boolean follows(Pattern next) {
        return next.matcher(code).region(done, code.length()).lookingAt();
    }

    /** Each branch of an #if goes on from where that began. A statement that any of them leaves open stays open. */
    private void follow(String directive) {
        Choice open = choices.peek();
        if (directive.startsWith("if")) {
            choices.push(new Choice(level, new ArrayList<>(List.of(level))));
        } else if (directive.startsWith("el") && open != null) {
            open.ends().add(level);
            if (directive.equals("else")) {
                open.ends().remove(0);
            }
            level = open.before();
        } else if (directive.equals("endif") && open != null && level.tokens() == 0) {
            level = choices.pop().ends().stream()
                    .filter(end -> end.tokens() > 0 && Objects.equals(end.outer(), level.outer()))
                    .findFirst()
                    .orElse(level.behind(""));
        } else if (directive.equals("endif")) {
            choices.poll();
        } else if (directive.equals(PRAGMA) && level.tokens() == 0) {
            level = level.behind(PRAGMA);
        }
    }

    private Level after(String token) {
        Level outer = level.outer();
        String begun = level.tokens() > 0 ? level.first() : "";
        return switch (token) {
            case "(", "[" -> new Level(level.reading(token), false, "", "", 0);
            case "{" -> new Level(level.reading(token), opensStatements(), begun.equals("switch") ? begun : "", "", 0);
            case ")", "]" -> outer == null ? level : outer.reading(token);
            case "}" ->
                outer == null
                        ? level
                        : level.holdsStatements() && !outer.first().equals("do")
                                ? outer.behind("")
                                : outer.reading(token);
            case ";" -> level.behind(begun);
            case ":" -> level.tokens() == 1 || begun.equals("case") ? level.behind("") : level.reading(token);
            default -> level.reading(token);
        };
    }

    /** Not those of an initializer. */
    private boolean opensStatements() {
        return !level.last().equals("=")
                && !level.last().equals(",")
                && (level.tokens() > 0 || level.holdsStatements() || level.outer() == null);
    }
}
