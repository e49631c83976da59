package org.damat.faults.model;

import java.util.List;

/** The mutation operators: thirteen on a data item, and seven on a whole message. */
public enum FaultClass {
    VAT,
    VBT,
    VOR,
    FVAT,
    FVBT,
    INV,
    FVOR,
    IV,
    SS,
    ASA,
    HV,
    BF,
    RESIZE,
    DROP,
    DUPLICATE,
    TRUNCATE,
    REPLAY,
    DELAY,
    EXTEND,
    REORDER;

    /** The columns that a row of this class uses. */
    public List<Column> parameters() {
        return switch (this) {
            case VAT, VBT, FVAT, FVBT -> List.of(Column.THRESHOLD, Column.DELTA);
            case VOR -> List.of(Column.MIN, Column.MAX, Column.DELTA);
            case INV, FVOR -> List.of(Column.MIN, Column.MAX);
            case IV, HV, DUPLICATE, TRUNCATE, DELAY, EXTEND -> List.of(Column.VALUE);
            case SS, RESIZE -> List.of(Column.DELTA);
            case ASA -> List.of(Column.THRESHOLD, Column.DELTA, Column.VALUE);
            case BF -> List.of(Column.MIN, Column.MAX, Column.STATE, Column.VALUE);
            case DROP, REPLAY, REORDER -> List.of();
        };
    }

    /** Whether an empty Value means 1. */
    public boolean countsOneByDefault() {
        return this == DUPLICATE || this == TRUNCATE || this == EXTEND;
    }

    public boolean isOfWholeMessage() {
        return compareTo(DROP) >= 0;
    }

    /** Whether the parameters are counts, and so are whole even on a real item. */
    public boolean counts() {
        return this == BF || this == HV || actsThroughDelivery();
    }

    /** Whether it acts only where the program sends what the probe returns. */
    public boolean actsThroughDelivery() {
        return this == RESIZE || isOfWholeMessage();
    }

    public int mutantsPerRow() {
        return this == VOR ? 2 : 1;
    }
}
