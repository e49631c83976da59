package org.damat.faults.read;

import org.damat.faults.model.ElementType;
import org.damat.faults.rule.Field;

/** The Type column: how the bits of a data item stand for a number. */
public enum ItemType {
    INT,
    LONG,
    HEX,
    BIN,
    UINT,
    SINT,
    FLOAT,
    DOUBLE;

    boolean isReal() {
        return this == FLOAT || this == DOUBLE;
    }

    /** {@code part} if the field is only some bits of its item. */
    Field.Encoding encoding(ElementType element, int bits, boolean part) {
        return switch (this) {
            case INT, LONG -> signedIf(!part && (element.isSigned() || bits >= Integer.SIZE));
            case HEX -> signedIf(!part && element.isSigned());
            case BIN, UINT -> Field.Encoding.UNSIGNED;
            case SINT -> Field.Encoding.SIGNED;
            case FLOAT, DOUBLE -> Field.Encoding.REAL;
        };
    }

    private static Field.Encoding signedIf(boolean signed) {
        return signed ? Field.Encoding.SIGNED : Field.Encoding.UNSIGNED;
    }
}
