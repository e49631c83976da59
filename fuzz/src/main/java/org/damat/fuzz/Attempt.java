package org.damat.fuzz;

import java.util.Optional;
import org.damat.fuzz.monitor.Symptom;
import org.damat.fuzz.plan.Plan;

/** One plan, tried. {@code message} is the last that got its faults, in hex; the log is kept only with a symptom. */
public record Attempt(Plan plan, Optional<String> message, Optional<Symptom> symptom, String log) {
    /** If no fault has been applied yet, the faults cannot be the cause of what the program did. */
    public Optional<String> cause() {
        return symptom.filter(found -> message.isPresent()).map(Symptom::cause);
    }
}
