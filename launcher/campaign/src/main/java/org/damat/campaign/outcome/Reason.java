package org.damat.campaign.outcome;

import org.damat.engine.journal.TestOutcome;

/** The cause of an outcome, and the number that goes with that cause. */
record Reason(TestOutcome.Cause cause, long number) {
    Reason(TestOutcome.Cause cause) {
        this(cause, 0);
    }
}
