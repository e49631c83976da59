package org.damat.faults.rule;

/** A checksum in a message of bytes, over those {@code from} to {@code to}; negative ones count from the end. */
public record Checksum(Algorithm algorithm, Field field, int from, int to, Condition when) {
    public boolean needsALength() {
        return field.needsALength() || from < 0 || to < 0 || when.needsALength();
    }
}
