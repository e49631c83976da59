package org.damat.campaign.run;

import org.damat.engine.result.RunResult;

/** The unmutated program does not build, fails a test or reaches no probe, so no mutant can be evaluated. */
public final class BaselineException extends RuntimeException {
    private final RunResult result;
    private final boolean isCausedByInterception;

    BaselineException(RunResult result, boolean isCausedByInterception) {
        super(null, null, false, false);
        this.result = result;
        this.isCausedByInterception = isCausedByInterception;
    }

    public RunResult getResult() {
        return result;
    }

    /** Whether the test that failed passes without the intercepting library. */
    public boolean isCausedByInterception() {
        return isCausedByInterception;
    }
}
