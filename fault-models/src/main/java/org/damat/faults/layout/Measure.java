package org.damat.faults.layout;

import org.damat.faults.rule.ChecksumRule;

/** The Measures column: the bytes from the start of field {@code first} to the end of field {@code last}. */
public sealed interface Measure {
    int first();

    int last();

    /** The field tells how many they are. */
    record Length(int first, int last, Scaling scaling) implements Measure {}

    /** The field is their checksum. */
    record Sum(int first, int last, ChecksumRule rule) implements Measure {}
}
