package org.damat.faults.condition;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.damat.faults.problem.Problem;
import org.damat.faults.rule.Field;
import org.damat.faults.table.Numeral;

/** Hex numbers that spell out all the bits of a float, as 0x42C80000 does for 100. */
public final class RealPatterns {
    private static final Map<String, Double> NAMED = Map.of(
            "nan", Double.NaN,
            "inf", Double.POSITIVE_INFINITY,
            "infinity", Double.POSITIVE_INFINITY,
            "-inf", Double.NEGATIVE_INFINITY,
            "-infinity", Double.NEGATIVE_INFINITY);

    private RealPatterns() {}

    static boolean isOne(Numeral written, Field field) {
        return field.isReal() && written.spellsOut(field.bits());
    }

    /** The number that a pattern stands for, to compute or compare with. Any other numeral stays as it is. */
    public static Numeral asNumber(Numeral written, Field field, String where) {
        if (!isOne(written, field)) {
            return written;
        }
        long raw = written.value().longValue();
        return written.meaning(field.decode(raw)
                .orElseThrow(() -> new Problem(
                                where,
                                written + " is the bit pattern of " + field.format(raw)
                                        + ", and a finite number is needed here",
                                "Write a finite number. Only the Value of IV, and == or != in When, take any bit pattern")
                        .refusal()));
    }

    /** The bits of NaN or of an infinity, if the text names one. */
    public static Optional<Numeral> named(String text, Field field) {
        Double value = NAMED.get(text.toLowerCase(Locale.ROOT).replaceFirst("^'?\\+?", ""));
        if (value == null || !field.isReal()) {
            return Optional.empty();
        }
        BigDecimal bits = new BigDecimal(Long.toUnsignedString(field.rawOfReal(value)));
        return Optional.of(new Numeral(bits, true, value.toString()));
    }
}
