package org.damat.faults.model;

import java.util.List;
import java.util.Optional;
import org.damat.faults.layout.Layout;
import org.damat.faults.rule.Checksum;

/**
 * One kind of message. Its probe takes a buffer of elements or, if it has members, a pointer to a struct. The runtime
 * then sees those members copied into a buffer of 64-bit elements.
 */
public record FaultModel(
        String name, ElementType element, List<Member> members, List<Checksum> checksums, Optional<Layout> layout) {
    /** A member of the struct, what it is converted to, and whether a row targets it or only a condition reads it. */
    public record Member(String path, Conversion conversion, boolean targeted) {}

    /** The C type that a member's value is read as. */
    public enum Conversion {
        INTEGER,
        FLOAT,
        DOUBLE
    }

    public boolean takesAStruct() {
        return !members.isEmpty();
    }

    /** All about the model that bears on what one of its mutants does. */
    public String meaning() {
        return element.spelling() + checksums + layout.map(Layout::digest).orElse("");
    }
}
