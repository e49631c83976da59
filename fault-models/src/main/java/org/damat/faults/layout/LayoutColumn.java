package org.damat.faults.layout;

import java.util.List;
import org.damat.faults.table.Titled;

/** The columns of a layouts table, in their usual order. */
public enum LayoutColumn implements Titled {
    LAYOUT("Layout"),
    FIELD("Field"),
    TYPE("Type"),
    BITS("Bits"),
    COUNT("Count"),
    BYTE_ORDER("ByteOrder"),
    IF("If"),
    MATCH("Match"),
    MEASURES("Measures"),
    VALID("Valid"),
    POSITION("Position"),
    ROLE("Role"),
    UNIT("Unit"),
    SCALE("Scale"),
    OFFSET("Offset"),
    NAMES("Names"),
    FLAGS("Flags"),
    CRC("CRC"),
    EXTRA_BYTE("ExtraByte");

    public static final List<LayoutColumn> ALL = List.of(values());
    public static final List<LayoutColumn> REQUIRED = List.of(LAYOUT, FIELD, TYPE);

    private final String title;

    LayoutColumn(String title) {
        this.title = title;
    }

    @Override
    public String title() {
        return title;
    }
}
