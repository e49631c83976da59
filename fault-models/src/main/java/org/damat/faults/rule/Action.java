package org.damat.faults.rule;

import java.util.EnumSet;

/**
 * How a value v, or a whole message, is changed. An <em>operand</em> is an integer that wraps in the field's width or,
 * for a real field, the bits of a double.
 */
public record Action(Kind kind, long first, long second, long third) {
    /** All that a runtime has to know how to do. */
    public enum Kind {
        SET,
        ADD,
        SCALE,
        DRAW,
        FLIP,
        HOLD,
        COPIES,
        CUT,
        REPLAY,
        DELAY,
        EXTEND,
        REORDER,
        RESIZE
    }

    /** Writes these raw bits. */
    public static Action set(long raw) {
        return new Action(Kind.SET, raw, 0, 0);
    }

    /** Gives v + addend, an operand. */
    public static Action add(long addend) {
        return new Action(Kind.ADD, addend, 0, 0);
    }

    /** Gives pivot + |v - pivot| * factor + offset, all three operands. */
    public static Action scale(long pivot, long factor, long offset) {
        return new Action(Kind.SCALE, pivot, factor, offset);
    }

    /** Draws uniformly between two values, given as raw bits, leaving out v. */
    public static Action draw(long least, long greatest) {
        return new Action(Kind.DRAW, least, greatest, 0);
    }

    /** Flips up to {@code count} bits, drawn from the clear bits of one mask and the set bits of another. */
    public static Action flip(long ifClear, long ifSet, long count) {
        return new Action(Kind.FLIP, ifClear, ifSet, count);
    }

    /** Samples v and gives it for that many calls. */
    public static Action hold(long calls) {
        return new Action(Kind.HOLD, calls, 0, 0);
    }

    /** Delivers the message that many times. */
    public static Action copies(long count) {
        return new Action(Kind.COPIES, count, 0, 0);
    }

    /** Delivers it without that many elements at its end. */
    public static Action cut(long elements) {
        return new Action(Kind.CUT, elements, 0, 0);
    }

    /** Delivers the message before it in its place. */
    public static Action replay() {
        return new Action(Kind.REPLAY, 0, 0, 0);
    }

    public static Action delay(long millis) {
        return new Action(Kind.DELAY, millis, 0, 0);
    }

    /** Delivers it with that many elements of zero after its end. */
    public static Action extend(long elements) {
        return new Action(Kind.EXTEND, elements, 0, 0);
    }

    /** Delivers it after the next one. */
    public static Action reorder() {
        return new Action(Kind.REORDER, 0, 0, 0);
    }

    /** Removes elements from the end of an array, or repeats its last one. */
    public static Action resize(long delta) {
        return new Action(Kind.RESIZE, Math.max(0, -delta), Math.max(0, delta), 0);
    }

    public boolean isArithmetic() {
        return kind == Kind.ADD || kind == Kind.SCALE;
    }

    public boolean isOfWholeMessage() {
        return EnumSet.range(Kind.COPIES, Kind.REORDER).contains(kind);
    }
}
