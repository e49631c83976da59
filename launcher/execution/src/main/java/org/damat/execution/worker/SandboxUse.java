package org.damat.execution.worker;

/** Which sandbox a test needs. Without sandboxes it has no effect. */
public enum SandboxUse {
    /** Any that is unmodified. */
    POOLED,
    /** One that has never run anything. */
    FRESH,
    /**
     * A fresh one on a copy of the project, if that is cheap or an overlay has failed a test. An overlay cannot rename an
     * existing directory, so a failure is confirmed without one.
     */
    CONFIRMATION
}
