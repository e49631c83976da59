package org.damat.faults.model;

import static org.damat.faults.model.Column.DELTA;
import static org.damat.faults.model.Column.MAX;
import static org.damat.faults.model.Column.MIN;
import static org.damat.faults.model.Column.STATE;
import static org.damat.faults.model.Column.THRESHOLD;
import static org.damat.faults.model.Column.VALUE;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Effect;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.FieldPath;
import org.damat.faults.rule.Guard;
import org.damat.faults.table.Numeral;

/** Turns an operator and its parameters into a guard and an action. */
public final class Lowering {
    public static final int LARGEST_RESIZE = 1000;

    private static final long MOST_COPIES = 1000;
    private static final Duration LONGEST_DELAY = Duration.ofHours(1);
    private static final BigDecimal LONGEST_HOLD = BigDecimal.valueOf(Long.MAX_VALUE);

    private final Definition row;
    private final Field field;

    private Lowering(Definition row) {
        this.row = row;
        this.field = row.field();
    }

    public static Effect lower(Definition row, int part) {
        if (row.when().excludes(row.field(), Guard.always(row.field()))) {
            return new Effect.Invalid(
                    "its When can never hold",
                    "Compare with numbers that the elements, or their masked bits, can have at once");
        }
        Effect effect = new Lowering(row).effect(part);
        return effect instanceof Effect.Rule rule && row.when().excludes(row.field(), rule.guard())
                ? new Effect.Invalid("its When holds for no value that it would act on", "Check both")
                : effect;
    }

    private Effect effect(int part) {
        return switch (row.faultClass()) {
            case VAT -> cross(Guard.atMost(field, row.number(THRESHOLD)), part);
            case VBT -> cross(Guard.atLeast(field, row.number(THRESHOLD)), part);
            case VOR -> cross(Guard.between(field, row.number(MIN), row.number(MAX)), part);
            case FVAT -> cross(Guard.above(field, row.number(THRESHOLD)), part);
            case FVBT -> cross(Guard.below(field, row.number(THRESHOLD)), part);
            case INV, FVOR -> draw();
            case IV -> illegalValue();
            case SS -> shift();
            case ASA -> amplify();
            case HV -> hold();
            case BF -> flip();
            case RESIZE -> resize();
            case EXTEND -> counted(LARGEST_RESIZE, Action::extend);
            case REORDER -> always(Action.reorder());
            case DROP -> always(Action.copies(0));
            case DUPLICATE -> counted(MOST_COPIES, extra -> Action.copies(1 + extra));
            case TRUNCATE -> counted(BufferLayout.MAX_INDEX, Action::cut);
            case REPLAY -> always(Action.replay());
            case DELAY -> counted(LONGEST_DELAY.toMillis(), Action::delay);
        };
    }

    /** What an operator that crosses a boundary writes: the boundary, and Delta beyond it. */
    static BigDecimal constant(Definition row, int part) {
        boolean upwards = switch (row.faultClass()) {
            case VAT, FVBT -> true;
            case VOR -> part == 1;
            default -> false;
        };
        return boundary(row, part)
                .add(upwards ? row.number(DELTA) : row.number(DELTA).negate());
    }

    private static BigDecimal boundary(Definition row, int part) {
        if (row.faultClass() == FaultClass.VOR) {
            return row.number(part == 0 ? MIN : MAX);
        }
        return row.number(THRESHOLD);
    }

    private Effect cross(Guard guard, int part) {
        BigDecimal constant = constant(row, part);
        OptionalLong raw = field.encode(constant);
        if (raw.isEmpty()) {
            return doesNotFit(constant);
        }
        if (guard.isEmpty()) {
            return new Effect.Invalid(
                    "the item (" + field.capacity() + ") holds no value that it would act on",
                    "Check its limits, Span and Type");
        }
        if (row.number(DELTA).signum() != 0 && raw.equals(field.encode(boundary(row, part)))) {
            return new Effect.Invalid("Delta is lost in the rounding of " + field.capacity(), "Use a larger Delta");
        }
        return new Effect.Rule(guard, Action.set(raw.getAsLong()));
    }

    private Effect draw() {
        OptionalLong least = field.encode(row.number(MIN));
        OptionalLong greatest = field.encode(row.number(MAX));
        if (least.isEmpty() || greatest.isEmpty()) {
            return doesNotFit(row.number(least.isEmpty() ? MIN : MAX));
        }
        return always(Action.draw(least.getAsLong(), greatest.getAsLong()));
    }

    private Effect illegalValue() {
        Numeral value = row.numeral(VALUE);
        Field target = row.setsABitPattern() ? field.unsigned() : field;
        OptionalLong raw = target.encode(value.value());
        return raw.isEmpty() ? doesNotFit(value.value()) : always(Action.set(raw.getAsLong()));
    }

    private Effect shift() {
        long addend = operand(row.number(DELTA));
        if (addend == 0) {
            return new Effect.Invalid("adding " + row.numeral(DELTA) + " changes nothing", "Use another Delta");
        }
        return arithmetic(Action.add(addend));
    }

    private Effect amplify() {
        BigDecimal threshold = row.number(THRESHOLD);
        BigDecimal factor = row.number(VALUE);
        // A threshold outside an integer's range moves to the nearest end, and the offset makes up for that.
        BigDecimal pivot = field.isReal()
                ? threshold
                : threshold.max(new BigDecimal(field.least())).min(new BigDecimal(field.greatest()));
        BigDecimal moved = threshold.subtract(pivot);
        BigDecimal offset = row.number(DELTA).add(moved).add(moved.abs().multiply(factor));
        return arithmetic(Action.scale(operand(pivot), operand(factor), operand(offset)));
    }

    private Effect arithmetic(Action action) {
        for (Column column : row.faultClass().parameters()) {
            if (field.isReal() && field.encode(row.number(column)).isEmpty()) {
                return doesNotFit(row.number(column));
            }
        }
        return new Effect.Rule(Guard.numbers(field), action);
    }

    private long operand(BigDecimal number) {
        if (field.isReal()) {
            return Double.doubleToRawLongBits(Double.parseDouble(number.toString()) + 0.0);
        }
        return number.toBigInteger().longValue() & field.mask();
    }

    private Effect resize() {
        BigDecimal delta = row.number(DELTA);
        if (delta.signum() == 0 || delta.abs().compareTo(BigDecimal.valueOf(LARGEST_RESIZE)) > 0) {
            return new Effect.Invalid(
                    "RESIZE cannot have Delta " + row.numeral(DELTA),
                    "Write 1 to " + LARGEST_RESIZE + " to add elements, or a negative number to remove some");
        }
        return new Effect.Rule(Guard.atLeast(field, delta.negate()), Action.resize(delta.longValue()));
    }

    private Effect hold() {
        FieldPath path = field.place().path();
        if (path != null && path.elements().contains(FieldPath.EVERY)) {
            return new Effect.Invalid("it can hold the value of only one element", "Write an index in place of *");
        }
        BigDecimal calls = row.number(VALUE);
        if (calls.compareTo(BigDecimal.ONE) <= 0) {
            return new Effect.Invalid("holding a value for under 2 calls changes nothing", "Set Value to 2 or more");
        }
        return always(Action.hold(calls.min(LONGEST_HOLD).longValue()));
    }

    private Effect flip() {
        BigDecimal width = BigDecimal.valueOf(field.bits());
        if (row.number(MIN).signum() < 0 || row.number(MAX).compareTo(width) >= 0) {
            return new Effect.Invalid("the item has only bits 0 to " + (field.bits() - 1), "Check Min, Max and Span");
        }
        if (row.number(VALUE).signum() <= 0) {
            return new Effect.Invalid("it flips no bits", "Set Value to the number of bits to flip");
        }
        long bits = (-1L << row.number(MIN).intValue())
                & (-1L >>> (Long.SIZE - 1 - row.number(MAX).intValue()));
        int state = row.number(STATE).intValue();
        long count = row.number(VALUE).min(width).longValue();
        return always(Action.flip(state == 1 ? 0 : bits, state == 0 ? 0 : bits, count));
    }

    private Effect counted(long most, LongFunction<Action> action) {
        BigDecimal count = row.number(VALUE);
        if (count.signum() <= 0 || count.compareTo(BigDecimal.valueOf(most)) > 0) {
            return new Effect.Invalid(
                    row.faultClass() + " cannot have Value " + row.numeral(VALUE), "Write 1 to " + most);
        }
        return always(action.apply(count.longValue()));
    }

    private Effect always(Action action) {
        return new Effect.Rule(Guard.always(field), action);
    }

    private Effect doesNotFit(BigDecimal constant) {
        return new Effect.Invalid(
                Numeral.plain(constant) + " does not fit the item (" + field.capacity() + ")",
                "Check the row's numbers, Span and Type");
    }
}
