package org.damat.fuzz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.damat.fuzz.plan.Plan;

/** Finds the fewest faults that still show a cause. */
final class Shrinker {
    /** Tries a plan; nothing once the work is to stop. */
    interface Trier {
        Optional<Attempt> attempt(Plan plan) throws IOException, InterruptedException;
    }

    private Shrinker() {}

    /**
     * Returns an attempt from which no fault can be left out. Most causes need only one fault, so single faults are
     * tried first.
     */
    static Attempt shrink(Attempt found, Trier trier) throws IOException, InterruptedException {
        Set<Plan> tried = new HashSet<>();
        Plan plan = found.plan();
        List<Plan> candidates = new ArrayList<>(
                plan.faults().stream().map(fault -> plan.with(List.of(fault))).toList());
        candidates.addAll(plan.simpler());
        Attempt best = found;
        while (!candidates.isEmpty()) {
            Plan next = candidates.removeFirst();
            if (next.degree() == 0 || next.degree() >= best.plan().degree() || !tried.add(next)) {
                continue;
            }
            Optional<Attempt> shown =
                    trier.attempt(next).filter(attempt -> attempt.cause().equals(found.cause()));
            if (shown.isPresent()) {
                best = shown.get();
                candidates = new ArrayList<>(next.simpler());
            }
        }
        return best;
    }
}
