package org.damat.probes.jvm.runtime;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Changes a parsed message, and keeps its lengths and checksums right. It is the C runtime's layout-repairs.h. A method
 * that returns false could not make its change, and may have left the message broken.
 */
final class MessageRepairs {
    private final MessageParser parser;
    private final ParsedFields fields;

    MessageRepairs(MessageParser parser) {
        this.parser = parser;
        this.fields = parser.fields;
    }

    /** Inserts zeros at a byte or, if the change is negative, removes the bytes before it. They belong to that step. */
    private boolean splice(int number, long at, long change) {
        byte[] old = fields.bytes;
        if (at > old.length || at + change < 0 || old.length + change > ParsedFields.MOST_BITS / 8) {
            return false;
        }
        fields.bytes = new byte[(int) (old.length + change)];
        System.arraycopy(old, 0, fields.bytes, 0, (int) Math.min(at, at + change));
        System.arraycopy(old, (int) at, fields.bytes, (int) (at + change), (int) (old.length - at));
        parser.cursor += 8 * change;
        if (fields.layout.cut >= 0 && number < cut().end) {
            fields.cutEnd += 8 * change;
        }
        for (int other = 0; other < fields.starts.length; other++) {
            fields.starts[other] += other >= fields.step(number).end ? 8 * change : 0;
            fields.ends[other] += fields.step(other).end > number ? 8 * change : 0;
        }
        return true;
    }

    private MeasureRow cut() {
        return fields.layout.measures.get(fields.layout.cut);
    }

    /** Makes a length or a count tell a size that differs by that much. */
    private boolean correctSize(MeasureRow measure, long change) {
        StepRow holder = fields.step(measure.holder);
        long scaled = change * measure.divisor;
        if (!fields.isPresent(measure.holder) || scaled != (int) scaled || scaled % measure.factor != 0) {
            return false;
        }
        long value = (fields.value(measure.holder, 0) & 0xFFFFFFFFL) + scaled / measure.factor;
        boolean fits = value >= 0 && Long.compareUnsigned(value, holder.ones() >>> (holder.signed ? 1 : 0)) <= 0;
        return fits && write(measure.holder, 0, value);
    }

    private boolean correctLengths(int number, long change) {
        for (MeasureRow length : fields.layout.lengths) {
            boolean covers = number >= length.first && number < length.end && fields.isPresent(length.holder);
            if (covers && !correctSize(length, change)) {
                return false;
            }
        }
        return true;
    }

    /** By how many bytes the message must grow for the step to hold that value. */
    long growthFor(int number, int element, long value) {
        StepRow step = fields.step(number);
        if (step.is("VARINT")) {
            int bits = 64 - Long.numberOfLeadingZeros(value | 1);
            return (bits + 6) / 7 - (fields.ends[number] - fields.starts[number]) / 8;
        }
        long start = fields.starts[number] + (long) element * step.bits;
        long sent = step.has(StepRow.MAY_BE_CUT) ? fields.cutEnd / 8 : Long.MAX_VALUE;
        for (long end = (start + step.bits + 7) / 8; end > start / 8 && end > sent; end--) {
            if (step.byteOf(value, end - 1, start) != 0) {
                return end - sent;
            }
        }
        return 0;
    }

    boolean write(int number, int element, long value) {
        StepRow step = fields.step(number);
        long growth = growthFor(number, element, value);
        boolean mayBeCut = step.has(StepRow.MAY_BE_CUT);
        int grown = mayBeCut ? cut().last : number;
        if (growth != 0 && !splice(grown, (mayBeCut ? fields.cutEnd : fields.ends[number]) / 8, growth)) {
            return false;
        }
        if (step.is("VARINT")) {
            long left = value;
            for (long at = fields.starts[number] / 8;
                    at < Math.min(fields.ends[number] / 8, fields.bytes.length);
                    at++) {
                fields.bytes[(int) at] = (byte) ((left & 0x7F) | (left >>> 7 == 0 ? 0 : 0x80));
                left >>>= 7;
            }
        } else {
            flip(number, element, value ^ fields.value(number, element));
        }
        return growth == 0 || correctLengths(grown, growth);
    }

    private void flip(int number, int element, long flips) {
        StepRow step = fields.step(number);
        long start = fields.starts[number] + (long) element * step.bits;
        for (long at = start / 8; 8 * at < start + step.bits && at < fields.limitOf(step); at++) {
            fields.bytes[(int) at] ^= step.byteOf(flips, at, start);
        }
    }

    /** Elements that are layouts differ in size, so they are parsed again. */
    private long startOfElement(int number, int element) {
        StepRow step = fields.step(number);
        if (!step.is("GROUP")) {
            return fields.starts[number] + (long) element * step.bits;
        }
        long cursor = parser.cursor;
        parser.cursor = fields.starts[number];
        for (int passed = 0; passed < element; passed++) {
            parser.steps(number + 1, step.end);
        }
        long start = parser.cursor;
        parser.cursor = cursor;
        return start;
    }

    /** Removes an array's last elements, or repeats its last one, so that it has that many. */
    boolean resize(int number, int count) {
        StepRow step = fields.step(number);
        int had = fields.counts[number];
        long end = fields.ends[number];
        long bits = had == 0 ? step.bits : end - startOfElement(number, Math.min(count, had - 1));
        long change = (count < had ? -1 : count - had) * (bits / 8);
        if ((had == 0 && step.is("GROUP")) || end % 8 != 0 || bits % 8 != 0 || !splice(number, end / 8, change)) {
            return false;
        }
        for (long at = end / 8; had > 0 && at < fields.ends[number] / 8; at++) {
            fields.bytes[(int) at] = fields.bytes[(int) (at - bits / 8)];
        }
        fields.counts[number] = count;
        boolean counted =
                !step.is("COUNTED") || correctSize(fields.layout.measures.get(step.measure), (long) count - had);
        return counted && correctLengths(number, change);
    }

    private long wrongBits(MeasureRow checksum) {
        return fields.sumOf(checksum) ^ fields.value(checksum.holder, 0);
    }

    /** Those that are right now and are not the target step, of the checksums directly within that array. */
    List<MeasureRow> rightSums(int array, int target) {
        return fields.layout.checksums.stream()
                .filter(checksum -> checksum.array == array && checksum.holder != target)
                .filter(checksum -> fields.isPresent(checksum.holder) && wrongBits(checksum) == 0)
                .collect(Collectors.toList());
    }

    /** One checksum may cover another, so there are as many rounds as checksums. */
    void repair(List<MeasureRow> right) {
        for (int round = 0; round < right.size(); round++) {
            right.forEach(checksum -> flip(checksum.holder, 0, wrongBits(checksum)));
        }
    }
}
