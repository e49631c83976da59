package org.damat.reports.review;

import org.damat.engine.journal.Status;

/** The three ways in which tests can miss a mutant, the one that matters most first. Each is a section of the reports. */
public enum Gap {
    SURVIVED(
            Status.LIVE,
            "Survivors: corruptions that went unnoticed",
            "The data was corrupted and every test still passed. The same fault in the real system would pass them too."),
    NEVER_APPLIED(
            Status.NOT_APPLIED,
            "Mutants that could not be applied",
            "Tests send these messages, but never with the data that the mutants change, or by a call that cannot"
                    + " carry out the fault. Nothing is known about those faults."),
    NEVER_REACHED(
            Status.NOT_COVERED,
            "Fault models that no test reaches",
            "No test sends these messages, or their probes are not in the program.");

    private final Status status;
    private final String title;
    private final String explanation;

    Gap(Status status, String title, String explanation) {
        this.status = status;
        this.title = title;
        this.explanation = explanation;
    }

    public Status status() {
        return status;
    }

    public String title() {
        return title;
    }

    public String explanation() {
        return explanation;
    }
}
