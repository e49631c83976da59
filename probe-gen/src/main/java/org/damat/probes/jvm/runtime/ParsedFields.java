package org.damat.probes.jvm.runtime;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongConsumer;

/** A message, and where the fields of its layout lie in it. It is the C runtime's layout-values.h. */
public final class ParsedFields {
    /** The count of a field that the message lacks. */
    public static final int ABSENT = -1;

    static final long MOST_BITS = 1L << 30;

    final LayoutRow layout;
    final long identifier;
    byte[] bytes;

    /** In bits, by step. Of a step in an array of layouts, that is in the element that was parsed last. */
    final long[] starts;

    final long[] ends;
    final int[] counts;
    long cutEnd;

    /** The element that {@link PathRow#EVERY} stands for now. */
    int element;

    ParsedFields(LayoutRow layout, byte[] bytes, long identifier) {
        this.layout = layout;
        this.bytes = bytes;
        this.identifier = identifier;
        starts = new long[layout.steps.size()];
        ends = new long[starts.length];
        counts = new int[starts.length];
    }

    /** Puts the bytes into the message if they are as many, and otherwise into a new one. */
    ByteBuffer inPlaceOf(ByteBuffer message) {
        if (bytes.length != message.limit()) {
            return ByteBuffer.wrap(bytes);
        }
        message.duplicate().put(bytes);
        return message;
    }

    StepRow step(int number) {
        return layout.steps.get(number);
    }

    public long start(int number) {
        return starts[number];
    }

    public int count(int number) {
        return counts[number];
    }

    boolean isPresent(int number) {
        return counts[number] != ABSENT;
    }

    long limitOf(StepRow step) {
        return step.has(StepRow.MAY_BE_CUT) ? Math.min(cutEnd / 8, bytes.length) : bytes.length;
    }

    /** Of a step that is present, and an element that it has. */
    public long value(int number, int index) {
        StepRow step = step(number);
        if (step.is("NUMBER")) {
            long start = starts[number] + (long) index * step.bits;
            return StepRow.bitsAt(bytes, limitOf(step), start, step.bits, step.littleEndian);
        }
        if (step.is("IDENTIFIER")) {
            return (identifier >>> step.position) & step.ones();
        }
        long value = 0;
        for (long at = Math.min(ends[number] / 8, bytes.length); at > starts[number] / 8; at--) {
            value = value << 7 | (bytes[(int) at - 1] & 0x7F);
        }
        return value;
    }

    /** The element that a path names, or {@link #ABSENT}. */
    int elementOf(PathRow path) {
        int index = path.element == PathRow.EVERY ? element : path.element;
        index += index < 0 ? counts[path.step] : 0;
        return index >= 0 && index < counts[path.step] ? index : ABSENT;
    }

    /** The value of a whole array is its number of elements. */
    OptionalLong read(PathRow path) {
        if (path.element == PathRow.WHOLE) {
            return isPresent(path.step) ? OptionalLong.of(counts[path.step]) : OptionalLong.empty();
        }
        int index = elementOf(path);
        return index == ABSENT ? OptionalLong.empty() : OptionalLong.of(value(path.step, index));
    }

    /** What a term compares with its limits: a value's rank or, for two fields, 0, 1 or 2 for their order. */
    OptionalLong rank(FieldRow field, long mask) {
        PathRow path = layout.paths.get(field.index);
        OptionalLong value = read(path);
        if (value.isEmpty() || path.compared < 0) {
            return value.isEmpty() ? value : OptionalLong.of(field.rank(value.getAsLong() & mask));
        }
        PathRow otherPath = layout.paths.get(path.compared);
        OptionalLong other = read(otherPath);
        return other.isEmpty()
                ? other
                : OptionalLong.of(1L
                        + integer(path, value.getAsLong())
                                .subtract(integer(otherPath, other.getAsLong()))
                                .signum());
    }

    private BigInteger integer(PathRow path, long raw) {
        StepRow step = step(path.step);
        boolean negative = path.element != PathRow.WHOLE && step.isNegative(raw);
        return negative ? BigInteger.valueOf(raw | ~step.ones()) : new BigInteger(Long.toUnsignedString(raw));
    }

    boolean meets(List<TermRow> terms, LongConsumer read) {
        return terms.isEmpty() || TermRow.areMet(terms, ByteBuffer.wrap(bytes), this, read);
    }

    /** The bytes or elements that a measure's field tells: 0 if it is absent, and -1 if no message can have so many. */
    long sizeTold(MeasureRow measure) {
        if (!isPresent(measure.holder)) {
            return 0;
        }
        long value = value(measure.holder, 0);
        if (value < 0 || value > MOST_BITS || step(measure.holder).isNegative(value)) {
            return -1;
        }
        long size = value * measure.factor + measure.addend;
        return size < 0 || size > MOST_BITS ? -1 : size / measure.divisor;
    }

    /** The bit at which a length says that its range ends; more than any message has if that cannot be. */
    long endTold(MeasureRow length) {
        long size = sizeTold(length);
        return size < 0 || size > MOST_BITS / 8 ? 4 * MOST_BITS : starts[length.first] + 8 * size;
    }

    long endOfRange(MeasureRow measure) {
        return step(measure.last).has(StepRow.MAY_BE_CUT) ? cutEnd : ends[measure.last];
    }

    /** What the checksum should be. Its own bits count as zero. */
    long sumOf(MeasureRow checksum) {
        StepRow holder = step(checksum.holder);
        int end = (int) Math.min((endOfRange(checksum) + 7) / 8, bytes.length);
        int first = (int) Math.min(starts[checksum.first] / 8, end);
        byte[] covered = Arrays.copyOfRange(bytes, first, end);
        long own = starts[checksum.holder];
        for (long at = Math.max(own / 8, first); 8 * at < own + holder.bits && at < end; at++) {
            covered[(int) at - first] &= (byte) ~holder.byteOf(holder.ones(), at, own);
        }
        return checksum.sumOf(covered, holder.bits);
    }

    /** By their steps, what the checksums that are present directly within that array should be. */
    public Map<Integer, Long> sumsWithin(int array) {
        Map<Integer, Long> sums = new HashMap<>();
        for (MeasureRow checksum : layout.checksums) {
            if (checksum.array == array && isPresent(checksum.holder)) {
                sums.put(checksum.holder, sumOf(checksum));
            }
        }
        return sums;
    }
}
