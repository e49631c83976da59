package org.damat.probes.intercept;

import java.util.List;
import java.util.Optional;

/**
 * A parameter, a result or a struct's member. Its type is spelled by us, never by the user, and every pointer is a
 * {@code void *}.
 *
 * @param number the type of the number that it is or points to; empty for anything else
 * @param struct the struct that it is or points to, if the table defines that
 * @param stars how many pointers lead to that type; an array counts as one
 * @param constant whether that type is const
 * @param count the size of an array, if the declaration gives it; else 0
 */
public record Declared(String name, String number, Optional<Struct> struct, int stars, boolean constant, int count) {
    public boolean pointer() {
        return stars > 0;
    }

    public String type() {
        return pointer() ? "void *" : struct.map(Struct::type).orElse(number);
    }

    public boolean isInteger() {
        return !pointer() && holdsAnInteger();
    }

    boolean holdsAnInteger() {
        return !List.of("", "void", "float", "double").contains(number);
    }

    /** What a length counts, if this is the buffer. */
    public String unit() {
        return number.isEmpty() || number.equals("void") ? "char" : number;
    }
}
