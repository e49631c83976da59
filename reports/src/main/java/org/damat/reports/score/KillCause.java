package org.damat.reports.score;

import java.util.Locale;
import java.util.Optional;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.result.Verdict;

/** How a test noticed a mutant. */
public enum KillCause {
    ASSERTION("an assertion", "A check in a test failed."),
    CRASH("a crash", "The program died, which needs no check in the test."),
    TIMEOUT("a timeout", "The test did not end in time, which needs no check either.");

    private final String inASentence;
    private final String meaning;

    KillCause(String inASentence, String meaning) {
        this.inASentence = inASentence;
        this.meaning = meaning;
    }

    /** Nothing unless the mutant is killed. */
    public static Optional<KillCause> of(Verdict verdict) {
        return verdict.kill().flatMap(MutantTestResult::lastFailure).map(kill -> switch (kill.outcome()
                .result()) {
            case CRASHED -> CRASH;
            case TIMEOUT -> TIMEOUT;
            default -> ASSERTION;
        });
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** After "killed by". */
    public String inASentence() {
        return inASentence;
    }

    public String meaning() {
        return meaning;
    }
}
