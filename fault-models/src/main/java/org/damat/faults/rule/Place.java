package org.damat.faults.rule;

import org.jspecify.annotations.Nullable;

/**
 * Some elements of a buffer, taken as one number.
 *
 * @param index of the first; if negative, counted from the end
 * @param path set for a field of a layout, which is found by parsing. {@code index} is then its number
 */
public record Place(
        int index,
        int span,
        int elementBits,
        boolean littleEndian,
        @Nullable FieldPath path) {
    /** Of what is about a whole message, and so has no place in it. */
    public static final Place NONE = new Place(0, 0, Byte.SIZE, false);

    public Place(int index, int span, int elementBits, boolean littleEndian) {
        this(index, span, elementBits, littleEndian, null);
    }

    public static Place of(FieldPath path) {
        return new Place(path.field(), 1, Long.SIZE, false, path);
    }

    /** Whether it holds that element of a message of that length. */
    public boolean holds(int element, int length) {
        int first = resolve(index, length);
        return element >= first && element < first + span;
    }

    static int resolve(int index, int length) {
        return index < 0 ? length + index : index;
    }
}
