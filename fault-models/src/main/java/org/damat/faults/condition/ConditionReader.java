package org.damat.faults.condition;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.rule.Condition;

/**
 * Reads comparisons that are joined by "not", "and" and "or", which bind in that order, and by parentheses. The result
 * is multiplied out to alternatives of terms, so that a runtime needs no stack.
 */
public final class ConditionReader {
    private static final int MAX_LENGTH = 2000;
    private static final int DEEPEST = 20;
    private static final Pattern SPACES_IN_BRACKETS = Pattern.compile("(?<=\\[) | (?=])");
    private static final Pattern TOKEN = Pattern.compile("&&|\\|\\||[<>=!]=|<>|[()<>=!&|]|[^ ()<>=!&|]+");
    private static final List<String> SIGNS = List.of("==", "=", "!=", "<>", "<", "<=", ">", ">=");
    private static final List<String> AFTER_A_COMPARISON = List.of("", ")", "and", "&&", "or", "||");

    private final SourceCell cell;
    private final Comparisons comparisons;
    private final String text;
    private final List<MatchResult> tokens;
    private int next;

    /** What the names in a condition stand for. */
    public interface Operands {
        /** Refuses an unknown name. {@code mayBeDouble} if a double compares rightly with the other side. */
        Operand named(String name, boolean mayBeDouble);
    }

    private ConditionReader(String text, SourceCell cell, Operands operands) {
        this.cell = cell;
        this.comparisons = new Comparisons(cell, operands);
        this.text = SPACES_IN_BRACKETS.matcher(text).replaceAll("");
        this.tokens = TOKEN.matcher(this.text).results().toList();
    }

    public static Condition read(String typed, SourceCell cell, Operands operands) {
        String text = StringUtils.normalizeSpace(typed);
        if (text.length() > MAX_LENGTH) {
            throw cell.refusal("is longer than " + MAX_LENGTH + " characters");
        }
        ConditionReader reader = new ConditionReader(text, cell, operands);
        Condition condition = reader.alternatives(false, 0);
        if (!reader.peek(0).isEmpty()) {
            throw cell.refusal("a parenthesis is closed that was never opened");
        }
        return condition;
    }

    /** Under "not", the two joining words swap their meanings. */
    private Condition alternatives(boolean negated, int depth) {
        Condition condition = conjunction(negated, depth);
        while (takes("or") || takes("||")) {
            condition = joined(condition, conjunction(negated, depth), negated);
        }
        return condition;
    }

    private Condition conjunction(boolean negated, int depth) {
        Condition condition = factor(negated, depth);
        while (takes("and") || takes("&&")) {
            condition = joined(condition, factor(negated, depth), !negated);
        }
        return condition;
    }

    private Condition joined(Condition one, Condition other, boolean both) {
        return (both ? one.and(other) : one.or(other))
                .orElseThrow(() -> cell.refusal(
                        "has more than " + Condition.MOST_TERMS + " comparisons once its lists and parentheses are"
                                + " multiplied out",
                        "Use ranges in place of lists, or split it"));
    }

    private Condition factor(boolean negated, int depth) {
        if (depth > DEEPEST) {
            throw cell.refusal("is nested more than " + DEEPEST + " deep", "Simplify it");
        }
        // A member may be called "not".
        boolean isAName = SIGNS.contains(peek(1)) || peek(1).equals("&");
        if (!isAName && (takes("not") || takes("!"))) {
            return factor(!negated, depth + 1);
        }
        if (!isOperandInParentheses() && takes("(")) {
            Condition inner = alternatives(negated, depth + 1);
            if (!takes(")")) {
                throw cell.refusal("a parenthesis is never closed");
            }
            return inner;
        }
        return comparison(negated);
    }

    private boolean isOperandInParentheses() {
        return peek(0).equals("(") && peek(peek(2).equals("&") ? 4 : 2).equals(")");
    }

    private Condition comparison(boolean negated) {
        int first = next;
        boolean enclosed = isOperandInParentheses() && takes("(");
        String name = word(first);
        Optional<String> mask = takes("&") ? Optional.of(word(first)) : Optional.empty();
        next += enclosed ? 1 : 0;
        boolean outside = peek(1).equalsIgnoreCase("in") && takes("not");
        if (takes("in")) {
            return comparisons.within(name, mask, list(first), negated != outside);
        }
        String sign = peek(0);
        if (!SIGNS.contains(sign)) {
            throw noComparison(first);
        }
        next++;
        int start = next;
        do {
            word(first);
        } while (!isAtTheEndOfAComparison());
        String other = between(start, next);
        return new Condition(List.of(comparisons.term(name, mask, sign, other, negated)));
    }

    /** In parentheses or not. */
    private String list(int first) {
        boolean enclosed = takes("(");
        int start = next;
        while (!isAtTheEndOfAComparison()) {
            next++;
        }
        String list = between(start, next);
        if ((enclosed && !takes(")")) || !isAtTheEndOfAComparison()) {
            throw noComparison(first);
        }
        return StringUtils.strip(list, "[]{}");
    }

    private boolean isAtTheEndOfAComparison() {
        return AFTER_A_COMPARISON.contains(peek(0).toLowerCase(Locale.ROOT));
    }

    private String word(int first) {
        String word = peek(0);
        if (word.isEmpty() || StringUtils.containsAny(word, "()<>=!&|")) {
            throw noComparison(first);
        }
        next++;
        return word;
    }

    private BadInputException noComparison(int first) {
        while (!isAtTheEndOfAComparison()) {
            next++;
        }
        return cell.refusal(Problem.quote(between(first, next)) + " is not a comparison");
    }

    private String between(int first, int end) {
        return first >= Math.min(end, tokens.size())
                ? ""
                : text.substring(
                        tokens.get(first).start(),
                        tokens.get(Math.min(end, tokens.size()) - 1).end());
    }

    private String peek(int ahead) {
        return next + ahead < tokens.size() ? tokens.get(next + ahead).group() : "";
    }

    private boolean takes(String token) {
        boolean found = peek(0).equalsIgnoreCase(token);
        next += found ? 1 : 0;
        return found;
    }
}
