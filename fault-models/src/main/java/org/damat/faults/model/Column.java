package org.damat.faults.model;

import java.util.EnumSet;
import java.util.List;
import org.damat.faults.table.Titled;

/** The columns of a fault-model table, in their usual order. */
public enum Column implements Titled {
    FAULT_MODEL("FaultModel"),
    DATA_ITEM("DataItem"),
    SPAN("Span"),
    TYPE("Type"),
    FAULT_CLASS("FaultClass"),
    MIN("Min"),
    MAX("Max"),
    THRESHOLD("Threshold"),
    DELTA("Delta"),
    STATE("State"),
    VALUE("Value"),
    NAME("Name"),
    BUFFER_TYPE("BufferType"),
    BYTE_ORDER("ByteOrder"),
    BIT_OFFSET("BitOffset"),
    BIT_WIDTH("BitWidth"),
    MEMBER("Member"),
    WHEN("When"),
    OCCURRENCE("Occurrence"),
    WAIVER("Waiver"),
    REQUIREMENT("Requirement"),
    LAYOUT("Layout"),
    PROBE("Probe");

    /** Without layouts, a column called Layout or Probe is the user's own. */
    public static final List<Column> ALL = List.copyOf(EnumSet.range(FAULT_MODEL, REQUIREMENT));

    public static final List<Column> WITH_LAYOUTS = List.of(values());

    /** The eleven that classic has, and that every mutants table has too. */
    public static final List<Column> CLASSIC = List.copyOf(EnumSet.range(FAULT_MODEL, VALUE));

    public static final List<String> TITLES = titles(CLASSIC);
    public static final List<Column> PARAMETERS = List.copyOf(EnumSet.range(MIN, VALUE));
    static final List<Column> OPTIONAL = List.copyOf(EnumSet.range(NAME, PROBE));

    /** Those that say which field a row is about. */
    public static final List<Column> PLACE = List.of(FAULT_MODEL, DATA_ITEM, SPAN, BIT_OFFSET, BIT_WIDTH, MEMBER);

    private final String title;

    Column(String title) {
        this.title = title;
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public List<String> spellings() {
        return this == REQUIREMENT ? List.of(title, "Requirements") : List.of(title);
    }

    /** Reports have a column Probe of their own, which tells where the probe is. */
    public String titleInReports() {
        return this == PROBE ? "SharedProbe" : title;
    }

    public static List<String> titles(List<Column> columns) {
        return columns.stream().map(Column::title).toList();
    }
}
