package org.damat.faults.layout;

/** How many elements a field has. */
public sealed interface Count {
    /** Stands for no field. */
    int NONE = -1;

    /** The field is no array. */
    record One() implements Count {}

    /** Always that many. */
    record Fixed(int elements) implements Count {}

    /** As many as an earlier field says; none if that is absent. */
    record FromField(int field, Scaling scaling) implements Count {}

    /**
     * As many as there is room for.
     *
     * @param optional whether that is one at most, so that the field is no array
     * @param length the field whose measured range bounds the room, or {@link #NONE} for the end of the message
     * @param bitsAfter what later fields need of that room
     */
    record Rest(boolean optional, int length, int bitsAfter) implements Count {}
}
