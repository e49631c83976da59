package org.damat.probes.jvm.runtime;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** Finds where each field of a message lies. It is the C runtime's layout-parser.h, for whole messages. */
public final class MessageParser {
    /** How parsing ends. */
    public enum Status {
        PARSED,
        SIGNED,
        OF_ANOTHER_LAYOUT,
        TOO_SHORT,
        TOO_LONG,
        WRONG_LENGTH,
        MALFORMED
    }

    public final ParsedFields fields;

    /** Of the arrays of layouts that are being parsed, outermost first. */
    public final int[] indexes = new int[4];

    /** Hears the number of each step but a layout, once it is parsed and matches. */
    public IntConsumer afterStep = number -> {};

    /** Hears the number of an array of layouts, after each of its elements. */
    public IntConsumer afterElement = number -> {};

    long cursor;

    /** A digest of which conditional fields are present. */
    int shape;

    private int stopped;

    /** The identifier is -1 if there is none. */
    public MessageParser(LayoutRow layout, byte[] message, long identifier) {
        fields = new ParsedFields(layout, message, identifier);
    }

    /** The step at which parsing failed; the number of steps if that was after the last. */
    public int stopped() {
        return stopped;
    }

    /** The bit up to which the message has been parsed. */
    public long cursor() {
        return cursor;
    }

    public Status parse() {
        int steps = fields.starts.length;
        cursor = 0;
        shape = 0;
        fields.cutEnd = 0;
        Status status = fields.bytes.length > ParsedFields.MOST_BITS / 8 ? stop(0, Status.MALFORMED) : steps(0, steps);
        status = status == Status.PARSED ? checkLengths(-1) : status;
        if (status != Status.PARSED) {
            return status;
        }
        if ((cursor + 7) / 8 != fields.bytes.length && !fields.layout.allowsMoreBytes) {
            return stop(steps, Status.TOO_LONG);
        }
        for (int number = 0;
                number < steps;
                number = fields.counts[number] == 0 ? fields.step(number).end : number + 1) {
            if (fields.step(number).has(StepRow.SIGNATURE) && fields.isPresent(number)) {
                return Status.SIGNED;
            }
        }
        return Status.PARSED;
    }

    private Status stop(int number, Status status) {
        stopped = number;
        return status;
    }

    private Status reach(int number, long end) {
        return (end + 7) / 8 <= fields.bytes.length ? Status.PARSED : stop(number, Status.TOO_SHORT);
    }

    /** The fields of one layout, from the cursor on. */
    Status steps(int first, int end) {
        long base = cursor;
        for (int number = first; number < end; number = fields.step(number).end) {
            StepRow step = fields.step(number);
            Status status = placed(number, base);
            if (status != Status.PARSED) {
                return status;
            }
            if (fields.isPresent(number) && !fields.meets(step.match, rank -> {})) {
                return stop(number, Status.OF_ANOTHER_LAYOUT);
            }
            if (fields.isPresent(number) && !step.is("GROUP")) {
                afterStep.accept(number);
            }
        }
        return Status.PARSED;
    }

    private Status placed(int number, long base) {
        StepRow step = fields.step(number);
        long furthest = cursor;
        boolean present = fields.meets(step.presence, rank -> {});
        fields.starts[number] = step.position < 0 || step.is("IDENTIFIER") ? furthest : base + step.position;
        Status status = Status.PARSED;
        if (step.has(StepRow.BEGINS_CUT)) {
            fields.cutEnd = fields.endTold(fields.layout.measures.get(fields.layout.cut));
            status = reach(number, fields.cutEnd);
        }
        status = status == Status.PARSED && present ? step(number) : status;
        if (status != Status.PARSED) {
            return status;
        }
        shape = present && !step.presence.isEmpty() ? shape * 31 + number : shape;
        if (!present || (step.is("OPTIONAL") && fields.counts[number] == 0)) {
            Arrays.fill(fields.starts, number, step.end, cursor);
            Arrays.fill(fields.ends, number, step.end, cursor);
            Arrays.fill(fields.counts, number, step.end, ParsedFields.ABSENT);
        }
        cursor = step.position >= 0 ? Math.max(furthest, fields.ends[number]) : fields.ends[number];
        cursor = step.has(StepRow.ENDS_CUT) ? fields.cutEnd : cursor;
        return Status.PARSED;
    }

    /** Of a step that is present, and whose start is set. */
    private Status step(int number) {
        StepRow step = fields.step(number);
        long start = fields.starts[number];
        long count = step.is("FIXED") ? step.amount : step.is("REST") ? ParsedFields.MOST_BITS : 1;
        count = step.is("COUNTED") ? fields.sizeTold(fields.layout.measures.get(step.measure)) : count;
        if (count < 0 || start > ParsedFields.MOST_BITS || (step.has(StepRow.AT_A_BYTE) && start % 8 != 0)) {
            return stop(number, Status.MALFORMED);
        }
        fields.counts[number] = (int) count;
        if (step.is("GROUP")) {
            // It keeps its last end meanwhile, since an edit in one of its elements checks the sums around it.
            return group(number);
        }
        fields.ends[number] = start;
        if (step.is("IDENTIFIER")) {
            fields.counts[number] = fields.identifier < 0 ? ParsedFields.ABSENT : 1;
            return Status.PARSED;
        }
        return step.is("NUMBER") ? numbers(number) : varint(number);
    }

    /** The bit up to which a step may take what is left. Its later fields' part is not taken off yet. */
    private long roomOf(int number) {
        StepRow step = fields.step(number);
        if (step.measure < 0) {
            return 8L * fields.bytes.length;
        }
        MeasureRow length = fields.layout.measures.get(step.measure);
        return fields.isPresent(length.holder) ? fields.endTold(length) : fields.starts[number] + step.amount;
    }

    private Status checkRoom(int number) {
        StepRow step = fields.step(number);
        if (roomOf(number) >= fields.starts[number] + step.amount) {
            return reach(number, roomOf(number));
        }
        return step.measure < 0
                ? stop(number, Status.TOO_SHORT)
                : stop(fields.layout.measures.get(step.measure).holder, Status.WRONG_LENGTH);
    }

    private Status numbers(int number) {
        StepRow step = fields.step(number);
        if (step.takesWhatIsLeft()) {
            Status status = checkRoom(number);
            if (status != Status.PARSED) {
                return status;
            }
            long fitting = (roomOf(number) - step.amount - fields.starts[number]) / step.bits;
            fields.counts[number] = (int) Math.min(fields.counts[number], fitting);
        }
        fields.ends[number] += (long) fields.counts[number] * step.bits;
        boolean mayBeCut = step.has(StepRow.MAY_BE_CUT) && fields.ends[number] <= ParsedFields.MOST_BITS;
        return mayBeCut ? Status.PARSED : reach(number, fields.ends[number]);
    }

    private Status varint(int number) {
        int bits = fields.step(number).bits;
        for (int shift = 0; shift < bits; shift += 7) {
            fields.ends[number] += 8;
            if (reach(number, fields.ends[number]) != Status.PARSED) {
                return Status.TOO_SHORT;
            }
            int next = fields.bytes[(int) (fields.ends[number] / 8 - 1)] & 0xFF;
            if (bits - shift < 7 && next >> (bits - shift) != 0) {
                break;
            }
            if (next < 0x80) {
                return Status.PARSED;
            }
        }
        return stop(number, Status.MALFORMED);
    }

    private Status group(int number) {
        StepRow step = fields.step(number);
        int wanted = fields.counts[number];
        cursor = fields.starts[number];
        for (fields.counts[number] = 0; fields.counts[number] < wanted; fields.counts[number]++) {
            long start = cursor;
            Status status = step.takesWhatIsLeft() ? checkRoom(number) : Status.PARSED;
            if (status == Status.PARSED && step.takesWhatIsLeft() && start >= roomOf(number) - step.amount) {
                break;
            }
            status = status == Status.PARSED ? element(number) : status;
            if (status == Status.OF_ANOTHER_LAYOUT && step.takesWhatIsLeft() && stopped == number + 1) {
                cursor = start;
                break;
            }
            if (status != Status.PARSED) {
                return status;
            }
        }
        fields.ends[number] = cursor;
        return Status.PARSED;
    }

    private Status element(int number) {
        StepRow step = fields.step(number);
        long start = cursor;
        if (!step.isArray()) {
            return steps(number + 1, step.end);
        }
        indexes[step.depth] = fields.counts[number];
        Status status = steps(number + 1, step.end);
        if (status == Status.PARSED) {
            // Empty elements could be counted without end.
            status = cursor <= start ? stop(number, Status.MALFORMED) : checkLengths(number);
        }
        if (status == Status.PARSED) {
            afterElement.accept(number);
        }
        return status;
    }

    private Status checkLengths(int array) {
        for (MeasureRow length : fields.layout.lengths) {
            boolean applies = length.array == array && fields.isPresent(length.holder);
            if (applies && fields.endTold(length) != ((fields.endOfRange(length) + 7) & ~7L)) {
                return stop(length.holder, Status.WRONG_LENGTH);
            }
        }
        return Status.PARSED;
    }
}
