package org.damat.fuzz.monitor;

/**
 * What went wrong in one execution.
 *
 * @param cause one line that is the same wherever the same thing goes wrong
 * @param details a backtrace, or whatever else shows it
 */
public record Symptom(Kind kind, String cause, String details) {
    /** What a program does not survive. */
    public enum Kind {
        CRASH,
        SANITIZER,
        HANG,
        DEAD_TARGET
    }
}
