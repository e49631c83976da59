package org.damat.probes.jvm.runtime;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The faults of one execution of the fuzzer, in the form of the C runtime's faults.h. */
final class StackedFaults {
    private static final int FIRST_FAULT = 6;
    private static final int MESSAGES_TOLD = 64;

    final int model;
    private final String[] words;
    private final Rows rows;
    private final Notes notes;
    private long calls;
    private int told;

    StackedFaults(String text, Rows rows, Notes notes) {
        this.words = text.split("\\.", -1);
        this.rows = rows;
        this.notes = notes;
        this.model = (int) number(0);
    }

    private long number(int at) {
        return Long.parseUnsignedLong(words[at], 16);
    }

    /** Counts a call. */
    boolean isDue() {
        calls++;
        return number(1) == 0 || number(1) == calls;
    }

    /** The fault of the whole message among them, if there is one. */
    Optional<MutantRow> ofWholeMessage(ByteBuffer message, @Nullable ParsedFields fields) {
        return IntStream.iterate(FIRST_FAULT, at -> at + 2 < words.length, at -> at + 3)
                .filter(at -> number(at) == 0)
                .mapToObj(at -> rows.mutants.get((int) number(at + 1)))
                .filter(mutant -> rows.items.get(mutant.item).field.span == 0
                        && TermRow.areMet(rows.items.get(mutant.item).terms, message, fields))
                .reduce((earlier, later) -> later);
    }

    /** Only a caller that delivers can get a supplied message of another length. */
    ByteBuffer appliedTo(ByteBuffer probed, @Nullable MessageParser parser, boolean delivers) {
        int skip = (int) Math.min(number(3), probed.limit());
        int supplied = (int) number(4) - 1;
        ByteBuffer message = probed;
        if (delivers && supplied >= 0) {
            message = ByteBuffer.allocate(skip + supplied)
                    .put(probed.duplicate().limit(skip))
                    .rewind();
        }
        for (int at = 0; at < supplied && skip + at < message.limit(); at++) {
            message.put(skip + at, (byte) Integer.parseInt(words[5], 2 * at, 2 * at + 2, 16));
        }
        if (parser == null) {
            applyAtOffsets(message, skip);
        } else {
            parser.fields.bytes = Interpreter.bytesOf(message);
            message = applyToFields(parser, skip, delivers) ? parser.fields.inPlaceOf(message) : message;
        }
        if (told++ < MESSAGES_TOLD) {
            notes.bytes('B', Interpreter.bytesOf(message));
        }
        return message;
    }

    private long seed() {
        return Draws.mix(number(2) + calls);
    }

    /** The new value of a byte, by the fault whose words begin there. */
    private byte changed(byte old, int at) {
        return (byte) (number(at + 2) ^ (number(at) == 1 ? old : 0));
    }

    /** As in the C runtime's layout-faults.h. Returns false if the message is broken. */
    private boolean applyToFields(MessageParser parser, int skip, boolean delivers) {
        for (int at = FIRST_FAULT; at + 2 < words.length; at += 3) {
            boolean parses = parser.parse() == MessageParser.Status.PARSED;
            MutantRow mutant = number(at) == 0 ? rows.mutants.get((int) number(at + 1)) : null;
            if (mutant == null && parser.fields.bytes.length > skip) {
                changeByte(parser, at, skip, parses);
            } else if (mutant != null && parses && rows.items.get(mutant.item).field.named) {
                mutant.restartDraws();
                FieldEdit edit = new FieldEdit(parser, rows.items.get(mutant.item), mutant, seed(), true);
                if (!edit.apply(delivers) && edit.broken) {
                    return false;
                }
            }
        }
        return true;
    }

    private void changeByte(MessageParser parser, int at, int skip, boolean parses) {
        byte[] before = parser.fields.bytes.clone();
        int place = skip + (int) (number(at + 1) % (before.length - skip));
        MessageRepairs repairs = new MessageRepairs(parser);
        List<MeasureRow> right = parses ? repairs.rightSums(-1, -1) : List.of();
        parser.fields.bytes[place] = changed(before[place], at);
        repairs.repair(right);
        if (parses && (seed() & 3) != 0 && parser.parse() != MessageParser.Status.PARSED) {
            parser.fields.bytes = before;
        }
    }

    private void applyAtOffsets(ByteBuffer message, int skip) {
        List<ChecksumRow> right = ChecksumRow.rightOnes(rows.models.get(model).checksums, message, 0, 0);
        for (int at = FIRST_FAULT; at + 2 < words.length; at += 3) {
            if (number(at) == 0) {
                apply(rows.mutants.get((int) number(at + 1)), message);
            } else if (message.limit() > skip) {
                int place = skip + (int) (number(at + 1) % (message.limit() - skip));
                message.put(place, changed(message.get(place), at));
            }
        }
        ChecksumRow.repair(right, message);
    }

    private void apply(MutantRow mutant, ByteBuffer message) {
        Rows.Item item = rows.items.get(mutant.item);
        int at = item.field.find(message);
        if (at >= 0 && item.field.span > 0 && TermRow.areMet(item.terms, message, null)) {
            long raw = item.field.read(message, at);
            mutant.restartDraws();
            item.field.toggle(message, at, raw ^ mutant.mutated(item.field, raw, seed()));
        }
    }
}
