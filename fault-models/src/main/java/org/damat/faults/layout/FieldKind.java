package org.damat.faults.layout;

/** How a field is parsed. */
public enum FieldKind {
    NUMBER,
    /** Seven bits a byte, lowest first. */
    VARINT,
    /** An array of bytes. */
    BYTES,
    /** The same, shown as text. */
    STRING,
    /** Bits of the identifier that a probe is given beside the message. */
    IDENTIFIER,
    /** Another layout, whose fields follow. */
    GROUP;

    public boolean isOfBytes() {
        return this == BYTES || this == STRING;
    }
}
