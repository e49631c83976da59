package org.damat.probes.jvm.runtime;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A guard and an action, and what they remember between calls. */
final class MutantRow {
    private static final long[] EVERY_CALL = {};

    private final long salt;
    private final long lowest;
    private final long highest;
    final long first;
    private final long second;
    private final long third;
    final int item;
    final int nextOnItem;

    /** First, last, step and chance. */
    private final long[] occurrence;

    final String action;
    private long met;
    private long calls;
    private long held;
    private @Nullable ByteBuffer previous;

    MutantRow(RowWords row, List<long[]> occurrences) {
        salt = row.wide();
        lowest = row.wide();
        highest = row.wide();
        first = row.wide();
        second = row.wide();
        third = row.wide();
        item = row.number();
        nextOnItem = row.number();
        row.number(); // where C keeps its memory
        int number = row.number();
        occurrence = number < 0 ? EVERY_CALL : occurrences.get(number);
        action = row.word();
    }

    boolean is(String kind) {
        return action.equals(kind);
    }

    /** So that the next draw depends on its seed alone. */
    void restartDraws() {
        calls = is("HOLD") ? calls : 0;
    }

    boolean occurs(long seed) {
        met++;
        return occurrence.length == 0
                || (met >= occurrence[0]
                        && met <= occurrence[1]
                        && met % occurrence[2] == 0
                        && new Draws(Draws.mix(~(seed ^ salt) + met)).next() >>> 32 < occurrence[3]);
    }

    /** Whether this fault of the whole message would make a difference to that one, which is ours to keep. */
    boolean wouldChange(ByteBuffer message, boolean due) {
        if (is("REORDER")) {
            // It applies only if a next message comes. Without one, it would lose a message.
            boolean follows = previous != null;
            previous = due ? message : previous;
            return follows;
        }
        if (!is("REPLAY")) {
            return due && (!is("CUT") || message.limit() > 0);
        }
        ByteBuffer earlier = previous;
        previous = message;
        return due && earlier != null && !earlier.equals(message);
    }

    long mutated(FieldRow field, long raw, long seed) {
        if (!FieldRow.isBetween(field.rank(raw), lowest, highest)) {
            return raw;
        }
        if (is("SET")) {
            return first;
        }
        if (is("RESIZE")) {
            return raw - first + second;
        }
        if (is("ADD") || is("SCALE")) {
            return field.real ? field.encode(computed(field.decode(raw))) : computed(field, raw) & field.mask();
        }
        long call = calls++;
        if (is("HOLD")) {
            held = call % first == 0 ? raw : held;
            return held;
        }
        Draws draws = new Draws((seed ^ salt) + call * 0xD1342543DE82EF95L);
        if (is("FLIP")) {
            return flipped(raw, draws);
        }
        return field.real ? drawnReal(field, raw, draws) : drawn(field, raw, draws);
    }

    private double computed(double value) {
        double operand = Double.longBitsToDouble(first);
        return is("ADD")
                ? value + operand
                : operand
                        + Math.abs(value - operand) * Double.longBitsToDouble(second)
                        + Double.longBitsToDouble(third);
    }

    private long computed(FieldRow field, long raw) {
        long distance = Long.compareUnsigned(field.rank(raw), field.rank(first)) > 0 ? raw - first : first - raw;
        return is("ADD") ? raw + first : first + distance * second + third;
    }

    private long drawn(FieldRow field, long raw, Draws draws) {
        long least = field.rank(first);
        long greatest = field.rank(second);
        long current = field.rank(raw);
        boolean inside = FieldRow.isBetween(current, least, greatest);
        if (inside && least == greatest) {
            return raw;
        }
        long drawn = least + draws.upTo(greatest - least - (inside ? 1 : 0));
        return field.rank(inside && Long.compareUnsigned(drawn, current) >= 0 ? drawn + 1 : drawn);
    }

    private long drawnReal(FieldRow field, long raw, Draws draws) {
        double least = field.decode(first);
        double greatest = field.decode(second);
        double current = field.decode(raw);
        for (int attempt = 0; attempt < 8; attempt++) {
            double share = (double) (draws.next() >>> 11) * 0x1p-53;
            long drawn = field.encode(least * (1 - share) + greatest * share);
            double rounded = field.decode(drawn);
            if (rounded >= least && rounded <= greatest && rounded != current) {
                return drawn;
            }
        }
        if (least != current) {
            return first;
        }
        return greatest != current ? second : raw;
    }

    private long flipped(long raw, Draws draws) {
        long all = (~raw & first) | (raw & second);
        int count = Long.bitCount(all);
        long left = count <= third ? 0 : all;
        for (int flipped = 0; left != 0 && flipped < third; flipped++) {
            long above = left;
            for (long below = draws.upTo(count - flipped - 1L); below > 0; below--) {
                above &= above - 1;
            }
            left ^= Long.lowestOneBit(above);
        }
        return raw ^ all ^ left;
    }
}
