package org.damat.faults.model;

import static org.damat.faults.model.Column.DELTA;
import static org.damat.faults.model.Column.MAX;
import static org.damat.faults.model.Column.MIN;
import static org.damat.faults.model.Column.THRESHOLD;
import static org.damat.faults.model.Column.VALUE;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Effect;
import org.damat.faults.rule.Guard;
import org.damat.faults.table.Numeral;

/** Says which values a mutant changes, as words that follow "a value". It names no limit that the field cannot reach. */
final class ValueNeed {
    private ValueNeed() {}

    /** For an operator that writes a constant in place of the values on one side of a limit. */
    static String ofGuard(Mutant mutant) {
        if (!(mutant.effect() instanceof Effect.Rule(Guard guard, Action action))) {
            return "";
        }
        Definition row = mutant.definition();
        Guard all = Guard.numbers(row.field());
        String limits = limits(row, guard.lowest() != all.lowest(), guard.highest() != all.highest());
        // With a Delta of 0 or less, the constant is among the values that it acts on, and that one stays as it is.
        if (!guard.holds(row.field().rank(action.first()))) {
            return limits;
        }
        return limits
                + (limits.isEmpty() ? " other than " : " but not ")
                + Numeral.plain(Lowering.constant(row, mutant.part()));
    }

    private static String limits(Definition row, boolean hasLower, boolean hasUpper) {
        if (!hasLower && !hasUpper) {
            return "";
        }
        return switch (row.faultClass()) {
            case FVAT -> " above " + row.inWords(row.numeral(THRESHOLD));
            case FVBT -> " below " + row.inWords(row.numeral(THRESHOLD));
            case VAT -> " of at most " + row.inWords(row.numeral(THRESHOLD));
            case VBT -> " of at least " + row.inWords(row.numeral(THRESHOLD));
            default -> {
                if (hasLower && hasUpper) {
                    yield " in " + row.numeral(MIN) + ".." + row.numeral(MAX);
                }
                yield hasLower ? " of at least " + row.numeral(MIN) : " of at most " + row.numeral(MAX);
            }
        };
    }

    /** For ASA, which leaves alone at most one value on each side of its threshold, or else one whole side. */
    static String ofScaling(Definition row) {
        int side = unchangedSide(row);
        if (side != 0) {
            boolean fits = row.field().encode(row.number(THRESHOLD)).isPresent();
            return fits ? (side > 0 ? " below " : " above ") + row.numeral(THRESHOLD) : "";
        }
        List<String> unchanged = Stream.of(-1, 1)
                .flatMap(each -> unchangedValue(row, each).stream())
                .map(Numeral::plain)
                .distinct()
                .toList();
        return unchanged.isEmpty() ? "" : " other than " + String.join(" and ", unchanged);
    }

    /** 1 if ASA leaves alone all values above its threshold, -1 if all below, and otherwise 0. */
    private static int unchangedSide(Definition row) {
        boolean mirrors =
                row.number(DELTA).signum() == 0 && row.number(VALUE).abs().compareTo(BigDecimal.ONE) == 0;
        return mirrors ? row.number(VALUE).signum() : 0;
    }

    private static Optional<BigDecimal> unchangedValue(Definition row, int side) {
        BigDecimal divisor = BigDecimal.ONE.subtract(row.number(VALUE).multiply(BigDecimal.valueOf(side)));
        if (divisor.signum() == 0) {
            return Optional.empty();
        }
        BigDecimal distance = row.number(DELTA).divide(divisor, MathContext.DECIMAL64);
        BigDecimal value = row.number(THRESHOLD).add(distance);
        boolean fits = row.field().encode(value).isPresent()
                && (row.field().isReal() || value.stripTrailingZeros().scale() <= 0);
        return fits && distance.signum() != -side ? Optional.of(value) : Optional.empty();
    }

    static boolean isImpossible(Mutant mutant) {
        if (!(mutant.effect() instanceof Effect.Rule(Guard guard, Action action))) {
            return true;
        }
        Definition row = mutant.definition();
        if (action.kind() == Action.Kind.SCALE && unchangedSide(row) != 0) {
            BigDecimal threshold = row.number(THRESHOLD);
            return (unchangedSide(row) > 0 ? Guard.below(row.field(), threshold) : Guard.above(row.field(), threshold))
                    .isEmpty();
        }
        return action.kind() == Action.Kind.SET
                && guard.lowest() == guard.highest()
                && guard.lowest() == row.field().rank(action.first());
    }
}
