package org.damat.faults.layout.read;

import java.util.List;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.layout.Measure;
import org.damat.faults.layout.Role;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.wording.Text;

/** Checks that each field can lie where its row puts it. */
record Placement(Layout layout, List<FieldRow> rows) {
    /** Stands for a bit within a byte that differs from message to message. */
    private static final int VARIES = -1;

    private static final int MOST_MEASURES = 32;

    void check() {
        int bit = checkSiblings(0, layout.fields().size(), 0);
        if (bit > 0 && !layout.allowsBytesAfterItsEnd()) {
            throw rows.getLast()
                    .refusal(
                            LayoutColumn.BITS,
                            layout.name() + " ends " + Text.count(bit, "bit") + " into a byte",
                            "Correct the Bits of its fields, or add one with the Role padding");
        }
        List<LayoutField> measuring = layout.fields().stream()
                .filter(field -> field.measure().isPresent())
                .toList();
        if (measuring.size() > MOST_MEASURES) {
            throw refusal(
                    measuring.get(MOST_MEASURES),
                    LayoutColumn.MEASURES,
                    layout.name() + " has more than " + MOST_MEASURES + " lengths and checksums",
                    "Name a length in the Count of its field instead");
        }
        measuring.forEach(this::checkMeasure);
    }

    /** From the bit within a byte at which they begin, to that at which they end. */
    private int checkSiblings(int first, int end, int base) {
        int bit = base;
        long furthest = 0;
        LayoutField resizable = null;
        for (int at = first; at < end; at = layout.field(at).end()) {
            LayoutField field = layout.field(at);
            if (field.kind() == FieldKind.IDENTIFIER) {
                continue;
            }
            boolean placed = field.position() != Count.NONE;
            if (placed && resizable != null) {
                throw refusal(
                        field,
                        LayoutColumn.POSITION,
                        "it follows " + resizable.path() + ", whose size varies",
                        "Leave Position empty, or move the row up");
            }
            int after = checkField(field, placed ? plus(base, field.position()) : bit);
            long reach =
                    (placed ? field.position() : furthest) + field.fixedBits().orElse(0);
            if (!placed || reach > furthest) {
                bit = field.presence().terms().isEmpty() || after == bit ? after : VARIES;
            }
            furthest = Math.max(furthest, reach);
            resizable = field.fixedBits().isEmpty() && !hasOnlyFixedParts(field) ? field : resizable;
        }
        return bit;
    }

    private boolean hasOnlyFixedParts(LayoutField group) {
        return layout.fields().subList(group.number(), group.end()).stream()
                .allMatch(part -> part.kind() != FieldKind.VARINT
                        && (part.count() instanceof Count.One || part.count() instanceof Count.Fixed));
    }

    private int checkField(LayoutField field, int bit) {
        int bits = field.value().bits();
        if (bit > 0 && (field.kind().isOfBytes() || field.kind() == FieldKind.VARINT)) {
            throw refusal(
                    field,
                    LayoutColumn.TYPE,
                    field.path() + " begins " + Text.count(bit, "bit") + " into a byte",
                    "Correct the Bits of the fields before it, or add one with the Role padding");
        }
        boolean wholeBytes = bit <= 0 && bits % Byte.SIZE == 0;
        boolean inOneByte = bits < Byte.SIZE && bit + bits <= Byte.SIZE;
        if (rows.get(field.number()).littleEndian()
                && field.kind() == FieldKind.NUMBER
                && field.position() == Count.NONE
                && !wholeBytes
                && !inOneByte) {
            throw refusal(
                    field,
                    LayoutColumn.BYTE_ORDER,
                    field.path() + " is little-endian and is not whole bytes, so its bits could lie in several ways",
                    "Give it a Position");
        }
        if (field.isGroup()
                && layout.wayTo(field).stream().filter(LayoutField::isArray).count() > Layout.DEEPEST_ARRAYS) {
            throw refusal(
                    field,
                    LayoutColumn.COUNT,
                    "arrays of layouts lie more than " + Layout.DEEPEST_ARRAYS + " deep",
                    "Describe the innermost as BYTES");
        }
        int afterOne = field.isGroup()
                ? checkSiblings(field.number() + 1, field.end(), bit)
                : plus(bit, field.kind() == FieldKind.VARINT ? 0 : bits);
        if (field.fixedBits().isPresent()) {
            return plus(bit, field.fixedBits().getAsLong());
        }
        return field.count() instanceof Count.One || afterOne == bit ? afterOne : VARIES;
    }

    private static int plus(int bit, long bits) {
        return bit == VARIES ? VARIES : (int) ((bit + bits) % Byte.SIZE);
    }

    private void checkMeasure(LayoutField field) {
        Measure measure = field.measure().orElseThrow();
        List<LayoutField> range = layout.fields().subList(measure.first(), layout.endOf(measure));
        if (measure instanceof Measure.Sum) {
            boolean repeated = layout.arrayAround(field) != Count.NONE;
            if (repeated && range.stream().anyMatch(part -> part.isGroup() && part.isArray())) {
                throw refusal(
                        field,
                        LayoutColumn.MEASURES,
                        "a checksum within an array cannot cover another array of layouts",
                        "Describe the inner array as BYTES");
            }
        } else if (field.number() >= layout.endOf(measure)) {
            throw refusal(
                    field,
                    LayoutColumn.MEASURES,
                    "a length must come before the end of what it measures",
                    "Leave Measures empty; the field is then a plain number");
        } else if (field.kind() == FieldKind.VARINT && layout.covers(measure, field)) {
            throw refusal(field, LayoutColumn.MEASURES, "a VARINT cannot measure itself", "Start the range after it");
        } else if (field.role() == Role.ZEROS_CUT) {
            checkCutRange(field, range);
        }
    }

    private void checkCutRange(LayoutField length, List<LayoutField> range) {
        boolean isTheOnlyOne = layout.fields().stream()
                        .filter(field -> field.role() == Role.ZEROS_CUT)
                        .count()
                == 1;
        if (!isTheOnlyOne
                || layout.arrayAround(length) != Count.NONE
                || length.number() >= range.getFirst().number()) {
            throw refusal(
                    length,
                    LayoutColumn.ROLE,
                    "a layout can have one such length, before its range and in no array",
                    "Leave Role empty");
        }
        for (LayoutField field : range) {
            if (field.fixedBits().isEmpty() || field.measure().isPresent()) {
                throw refusal(
                        field,
                        LayoutColumn.COUNT,
                        "where zeros are cut, a field must have a fixed size and measure nothing",
                        "Give it a number as its Count, and no Measures");
            }
        }
    }

    private BadInputException refusal(LayoutField field, LayoutColumn column, String what, String fix) {
        return rows.get(field.number()).refusal(column, what, fix);
    }
}
