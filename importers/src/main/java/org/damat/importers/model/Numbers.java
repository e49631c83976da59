package org.damat.importers.model;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import org.damat.faults.problem.Problem;
import org.damat.faults.table.Numeral;

/** Reads the numbers of a definition. */
public final class Numbers {
    private Numbers() {}

    /** Nothing if it is no number, or has an absurd number of digits. */
    public static Optional<BigDecimal> read(String text) {
        String typed = text.strip();
        return Numeral.isNumber(typed) && !typed.contains(",")
                ? Optional.of(Numeral.parse(typed, ',', "").value())
                : Optional.empty();
    }

    public static Optional<BigInteger> whole(String text) {
        return read(text).filter(number -> number.scale() <= 0).map(BigDecimal::toBigInteger);
    }

    /** A size or a position. */
    public static int count(String text, String place) throws CannotExpress {
        return whole(text)
                .filter(number -> number.signum() >= 0 && number.bitLength() <= 30)
                .orElseThrow(() -> new CannotExpress(place, Problem.quote(text) + " is not a size or a position"))
                .intValue();
    }
}
