package org.damat.probes.intercept;

import java.util.List;

/**
 * Where a call has a value: in a parameter, or in a member of a struct that a parameter is or points to.
 *
 * @param parameter its position, from 0
 * @param members the position of the member in each struct on the way; empty for the parameter itself
 * @param root the parameter's declaration
 * @param declared the value's declaration
 */
public record Operand(int parameter, List<Integer> members, Declared root, Declared declared) {
    public boolean isMember() {
        return !members.isEmpty();
    }

    /** Whether both are the same value of a call, however their rows name it. */
    boolean isAt(Operand other) {
        return parameter == other.parameter && members.equals(other.members);
    }

    /** Whether it is an array that lies in the struct itself. */
    public boolean isInlineArray() {
        return isMember() && declared.count() > 0;
    }

    public boolean isBehindAPointer() {
        return isMember() && root.pointer();
    }

    /** Whether it is a member that the function can write, and the caller then read. */
    public boolean isSharedWithTheCaller() {
        return isBehindAPointer() && !root.constant();
    }
}
