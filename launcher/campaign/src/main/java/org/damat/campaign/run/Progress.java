package org.damat.campaign.run;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.RunResult;

/** Is told about the progress of a run. */
public interface Progress {
    /** What the run is busy with. */
    enum Phase {
        BUILD,
        BASELINE,
        MUTANTS,
        FUZZING,
        SHRINKING
    }

    /**
     * {@code done} and {@code total} count what the phase works through; a search with no end has the largest total.
     */
    record State(Phase phase, int done, int total, int running, Supplier<Optional<Duration>> timeLeft) {}

    /** Called often. */
    void advanced(State state);

    /** Before the first test runs in place, although the user did not ask for that. */
    void goesOnInPlace(String why);

    /** The same, where the reason is that the baseline failed in the sandbox. */
    void failedInTheSandbox(RunResult failed);

    /** A test keeps failing with no mutant, and is tried again after pauses. */
    void waitsFor(String test, TestOutcome answer);

    /** One line that the user should read. */
    void note(String line);
}
