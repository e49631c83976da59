package org.damat.faults.condition;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.damat.faults.problem.Problem;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Guard;
import org.damat.faults.table.Numeral;

/** Lowers single comparisons to terms. */
record Comparisons(SourceCell cell, ConditionReader.Operands operands) {
    private static final BigDecimal EXACT_IN_A_DOUBLE = BigDecimal.valueOf(1L << 53);
    private static final Pattern LARGE_NUMBER = Pattern.compile("\\p{XDigit}{14}|\\d[eE]");

    Condition.Term term(String name, Optional<String> mask, String sign, String other, boolean negated) {
        boolean unequal = sign.equals("!=") || sign.equals("<>");
        if (Numeral.isNumber(other)) {
            Numeral written = cell.number(other);
            Operand operand =
                    operands.named(name, mask.isEmpty() && written.value().abs().compareTo(EXACT_IN_A_DOUBLE) < 0);
            return withNumber(name, operand, mask, sign, written, unequal != negated);
        }
        Operand operand = operands.named(name, false);
        Optional<BigDecimal> named = operand.valueNamed(other);
        if (named.isPresent()) {
            return withNumber(name, operand, mask, sign, new Numeral(named.get(), false, other), unequal != negated);
        }
        if (operand.field().place().path() == null || !Character.isJavaIdentifierStart(other.charAt(0))) {
            throw cell.refusal(Problem.quote(other) + " is not a number");
        }
        Field right = operands.named(other, false).field();
        if (mask.isPresent()
                || operand.field().isReal()
                || right.isReal()
                || right.place().path() == null) {
            throw cell.refusal(
                    "only two integer fields of a layout, with no mask, can be compared with each other",
                    "Compare " + name + " with a number");
        }
        Guard orders = guard(Field.OF_MESSAGE, sign, BigDecimal.valueOf(Condition.Term.EQUAL));
        return new Condition.Term(operand.field(), operand.field().mask(), orders, unequal != negated, false, right);
    }

    Condition within(String name, Optional<String> mask, String list, boolean negated) {
        Operand operand = operands.named(
                name, mask.isEmpty() && !LARGE_NUMBER.matcher(list).find());
        Field field = mask.isPresent() ? operand.field().unsigned() : operand.field();
        List<ValueRange> ranges = new ValueListReader(cell, new Operand(field, true, operand.names())).read(list);
        List<Guard> guards = ranges.stream().map(range -> range.guard(field)).toList();
        return Condition.within(field, bitsOf(mask, field), guards, negated);
    }

    private Condition.Term withNumber(
            String name, Operand operand, Optional<String> mask, String sign, Numeral written, boolean negated) {
        Field field = mask.isPresent() || comparesBits(written, sign, operand)
                ? operand.field().unsigned()
                : operand.field();
        BigDecimal number = operand.hasAKnownType()
                ? RealPatterns.asNumber(written, field, cell.place()).value()
                : written.value();
        long bits = bitsOf(mask, field);
        if (!field.isReal() && number.scale() > 0) {
            throw cell.refusal(Numeral.plain(number) + " is fractional, and " + name + " is not");
        }
        return new Condition.Term(field, bits, guard(field, sign, number), negated, false);
    }

    private static Guard guard(Field field, String sign, BigDecimal number) {
        return switch (sign) {
            case "<" -> Guard.below(field, number);
            case "<=" -> Guard.atMost(field, number);
            case ">" -> Guard.above(field, number);
            case ">=" -> Guard.atLeast(field, number);
            default -> Guard.between(field, number, number);
        };
    }

    private static boolean comparesBits(Numeral written, String sign, Operand operand) {
        if (operand.hasAKnownType() && RealPatterns.isOne(written, operand.field())) {
            return !sign.matches("[<>]=?");
        }
        return written.hex()
                && written.value().signum() > 0
                && operand.field().encode(written.value()).isEmpty();
    }

    private long bitsOf(Optional<String> text, Field field) {
        if (text.isEmpty()) {
            return field.mask();
        }
        Numeral mask = cell.number(text.get());
        OptionalLong bits = mask.isWhole() ? field.encode(mask.value()) : OptionalLong.empty();
        return bits.orElseThrow(() -> cell.refusal("the mask " + mask + " is not in " + field.capacity()));
    }
}
