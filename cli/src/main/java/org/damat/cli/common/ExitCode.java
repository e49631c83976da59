package org.damat.cli.common;

/** The exit statuses, in the order of their numbers. */
public enum ExitCode {
    FINISHED(0, "Finished, and every gate was met."),
    FELL_SHORT(1, "Finished, and a gate was missed, or fuzz, decode or import --check found something wrong."),
    BAD_INPUT(2, "Bad usage or input; nothing ran."),
    BASELINE_FAILED(3, "The unmutated program does not build, fails a test or reaches no probe."),
    INCOMPLETE(4, "Interrupted, out of time or disk, stopped by a test that stays down, or some mutant is ERROR.");

    private final int status;
    private final String meaning;

    ExitCode(int status, String meaning) {
        this.status = status;
        this.meaning = meaning;
    }

    public int status() {
        return status;
    }

    public String meaning() {
        return meaning;
    }

    public ExitCode orWorse(ExitCode other) {
        return other.status > status ? other : this;
    }
}
