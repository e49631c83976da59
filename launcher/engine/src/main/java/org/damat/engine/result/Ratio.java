package org.damat.engine.result;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** A share, kept as its two counts. Unless it is {@code known}, the counts so far would mislead, and it has no value. */
public record Ratio(int part, int whole, boolean known) {
    public Ratio(int part, int whole) {
        this(part, whole, true);
    }

    public OptionalDouble value() {
        return whole == 0 || !known ? OptionalDouble.empty() : OptionalDouble.of((double) part / whole);
    }

    /** "0.977", "1.0" or "NA". */
    public String fraction() {
        return rounded(1, 3);
    }

    /** "97.67", "100.0" or "NA". */
    public String percent() {
        return rounded(100, 2);
    }

    /** "97.7%" or "NA". Nothing short of all is shown as 100%. */
    public String shown() {
        String percent = rounded(100, 1);
        return value().isEmpty() ? percent : (part < whole && percent.equals("100.0") ? "99.9" : percent) + "%";
    }

    /** "+11.3" percentage points, if both have a value. */
    public Optional<String> pointsAbove(Ratio other) {
        return value().isPresent() && other.value().isPresent()
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "%+.1f",
                        100 * (value().getAsDouble() - other.value().getAsDouble())))
                : Optional.empty();
    }

    private String rounded(int scale, int places) {
        if (value().isEmpty()) {
            return "NA";
        }
        BigDecimal value = BigDecimal.valueOf((long) part * scale)
                .divide(BigDecimal.valueOf(whole), places, RoundingMode.HALF_EVEN)
                .stripTrailingZeros();
        return value.setScale(Math.max(1, value.scale()), RoundingMode.UNNECESSARY)
                .toPlainString();
    }
}
