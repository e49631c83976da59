package org.damat.execution.worker;

import java.time.Duration;
import org.damat.probes.record.Identity;

/**
 * One run of the test script.
 *
 * @param expected the program that must run, and its active mutant
 * @param build the MUTATIONOPT of the program
 * @param limit the time after which damat terminates the test
 */
public record TestRun(String test, Identity expected, int build, Duration limit) {
    /** What a classic script multiplies by four to get its own timeout, which must be whole seconds. */
    long listedMillis() {
        return limit.plusMillis(999).toSeconds() * 250;
    }
}
