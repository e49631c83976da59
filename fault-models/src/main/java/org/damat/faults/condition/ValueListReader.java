package org.damat.faults.condition;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.faults.table.Numeral;

/** Reads values and ranges of one field, such as {@code 0..2 5 100..}. */
public record ValueListReader(SourceCell cell, Operand operand) {
    private static final int MOST_RANGES = 1000;
    private static final Pattern AROUND_DOTS = Pattern.compile(" ?\\.\\. ?");
    private static final Pattern SPACED_DOTS = Pattern.compile(" \\.\\. ");
    private static final Pattern BETWEEN = Pattern.compile("[ ,;|]+");
    private static final Pattern BETWEEN_DECIMAL_COMMAS = Pattern.compile("(?:[ ;|]|,(?!\\d))++");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("(?<![\\w,])\\d{1,3},\\d{3}(?![\\w,])|,0\\d");

    public List<ValueRange> read(String typed) {
        String text = SPACED_DOTS.matcher(StringUtils.normalizeSpace(typed)).replaceAll("..");
        boolean decimalCommas = operand.field().isReal() && cell.separator() != ',';
        if (!decimalCommas && MAYBE_THOUSANDS.matcher(text).find()) {
            throw cell.refusal(
                    Problem.quote(text) + " has either a thousands separator or a list",
                    "Leave the comma out of a number, or put a space after it in a list");
        }
        List<String> parts = (decimalCommas ? BETWEEN_DECIMAL_COMMAS : BETWEEN)
                .splitAsStream(text)
                .filter(part -> !part.isEmpty())
                .toList();
        if (parts.isEmpty() || parts.size() > MOST_RANGES) {
            throw cell.refusal("a list has 1 to " + MOST_RANGES + " values or ranges, and this one " + parts.size());
        }
        for (int at = 0; at < parts.size(); at++) {
            boolean openInTheMiddle = (at > 0 && parts.get(at).startsWith(".."))
                    || (at < parts.size() - 1 && parts.get(at).endsWith(".."));
            if (openInTheMiddle) {
                throw cell.refusal(
                        Problem.quote(parts.get(at)) + " has an open end inside the list",
                        "Write a range with no spaces, as in 1..5. Only the list's own two ends may be open");
            }
        }
        return parts.stream().map(this::range).toList();
    }

    private ValueRange range(String text) {
        String[] ends = AROUND_DOTS.split(text, -1);
        if (ends.length > 2 || text.equals("..") || text.contains("...")) {
            throw cell.refusal(Problem.quote(text) + " is neither a value nor a range");
        }
        ValueRange range = new ValueRange(end(ends[0]), end(ends[ends.length - 1]));
        if (range.least().isPresent() && !range.holds(range.least().get())) {
            throw cell.refusal(Problem.quote(text) + " starts above its end", "Swap the two numbers");
        }
        return range;
    }

    private Optional<BigDecimal> end(String text) {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        BigDecimal value = Numeral.isNumber(text)
                ? cell.number(text).value()
                : operand.valueNamed(text).orElseGet(() -> cell.number(text).value());
        if (!operand.field().isReal() && value.scale() > 0) {
            throw cell.refusal(
                    Numeral.plain(value) + " is fractional, and the field is not",
                    "Write the whole number that is sent, before any Scale");
        }
        return Optional.of(value);
    }
}
