package org.damat.reports.review;

import java.util.function.Function;

/** The columns that say what became of a mutant, for every report that has a table. They are in the order of the CSV file. */
public enum FindingColumn {
    KILLED_BY("KilledBy", 16, Finding::killedBy),
    HOW("How", 10, Finding::how),
    CHANGE("Change", 36, finding -> finding.mutant().description()),
    BEFORE("Before", 12, finding -> finding.sample().before()),
    AFTER("After", 12, finding -> finding.sample().after()),
    TIMES_APPLIED("TimesApplied", 14, finding -> finding.sample().times()),
    PROBE("Probe", 24, finding -> finding.sample().probe()),
    EVIDENCE("Evidence", 56, Finding::evidence),
    ADVICE("Advice", 52, Finding::advice),
    REUSED("Reused", 11, Finding::reusedFrom),
    LOG("Log", 44, Finding::log),
    LOG_END("LogEnd", 44, Finding::logEnd);

    private final String title;
    private final int width;

    @SuppressWarnings("ImmutableEnumChecker") // each is a pure function
    private final Function<Finding, String> cell;

    FindingColumn(String title, int width, Function<Finding, String> cell) {
        this.title = title;
        this.width = width;
        this.cell = cell;
    }

    public String title() {
        return title;
    }

    /** In characters, for a report that has widths. */
    public int width() {
        return width;
    }

    public String of(Finding finding) {
        return cell.apply(finding);
    }
}
