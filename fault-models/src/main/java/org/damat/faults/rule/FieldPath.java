package org.damat.faults.rule;

import java.util.List;

/**
 * A field of a layout, by its number there.
 *
 * @param elements which element of each array on the way to it, outermost first. The field's own comes last, if it is
 *     an array. Of an array of numbers, a negative one counts from the end
 */
public record FieldPath(int field, List<Integer> elements) {
    /** Stands for each element in turn. */
    public static final int EVERY = Integer.MAX_VALUE;

    /** Stands for the array as a whole, whose value is its number of elements. */
    public static final int WHOLE = Integer.MAX_VALUE - 1;

    public boolean isWholeArray() {
        return elements.contains(WHOLE);
    }
}
