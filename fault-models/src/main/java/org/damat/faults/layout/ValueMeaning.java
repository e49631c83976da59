package org.damat.faults.layout;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import org.damat.faults.condition.ValueRange;
import org.damat.faults.rule.Field;
import org.damat.faults.table.Numeral;

/**
 * What the values of a field mean to people. No probe depends on it.
 *
 * @param valid in the numbers that are sent; empty if the table does not say
 * @param flags by the value of their one bit
 */
public record ValueMeaning(
        List<ValueRange> valid,
        SortedMap<BigInteger, String> names,
        SortedMap<BigInteger, String> flags,
        String unit,
        BigDecimal scale,
        BigDecimal offset) {

    public static final ValueMeaning NONE = new ValueMeaning(
            List.of(), Collections.emptySortedMap(), Collections.emptySortedMap(), "", BigDecimal.ONE, BigDecimal.ZERO);

    /** A scale such as 1/3 is given with many digits, which say nothing about a value. */
    private static final MathContext SHOWN_DIGITS = new MathContext(12);

    /** "ARMED", "12.6 V", "GUIDED | ARMED", or just the number. */
    public String format(Field field, long raw) {
        return field.decode(raw).flatMap(this::inWords).orElseGet(() -> field.format(raw));
    }

    /** "126 (12.6 V)", or only "80 %" where the words repeat the number. */
    public static String beside(String number, String words) {
        return words.startsWith(number + " ") ? words : number + " (" + words + ")";
    }

    /** Empty if there is no more to say than the number. */
    public Optional<String> inWords(BigDecimal sent) {
        boolean whole = sent.stripTrailingZeros().scale() <= 0;
        if (whole && names.containsKey(sent.toBigInteger())) {
            return Optional.of(names.get(sent.toBigInteger()));
        }
        if (!flags.isEmpty() && sent.signum() > 0) {
            return Optional.of(flagsIn(sent.toBigInteger()));
        }
        boolean scaled = scale.compareTo(BigDecimal.ONE) != 0 || offset.signum() != 0;
        if (!scaled && unit.isEmpty()) {
            return Optional.empty();
        }
        BigDecimal value = scaled ? sent.multiply(scale).add(offset).round(SHOWN_DIGITS) : sent;
        return Optional.of((Numeral.plain(value) + " " + unit).strip());
    }

    private String flagsIn(BigInteger value) {
        StringJoiner set = new StringJoiner(" | ");
        BigInteger unnamed = value;
        for (Map.Entry<BigInteger, String> flag : flags.entrySet()) {
            if (value.and(flag.getKey()).signum() != 0) {
                set.add(flag.getValue());
                unnamed = unnamed.andNot(flag.getKey());
            }
        }
        return (unnamed.signum() == 0 ? set : set.add("0x%02X".formatted(unnamed))).toString();
    }

    /** Whether the table allows the value. If it has Valid or Names, only those values are allowed. */
    public boolean allows(BigDecimal sent) {
        boolean named = sent.stripTrailingZeros().scale() <= 0 && names.containsKey(sent.toBigInteger());
        return named || (valid.isEmpty() && names.isEmpty()) || valid.stream().anyMatch(range -> range.holds(sent));
    }
}
