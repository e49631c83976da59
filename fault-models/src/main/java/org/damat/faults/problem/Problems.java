package org.damat.faults.problem;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Collects problems, so that the user gets all of them at once. */
public final class Problems {
    private final Set<Problem> found = new LinkedHashSet<>();

    public void add(Problem problem) {
        found.add(problem);
    }

    /** The result of the step, or nothing if it refused its input. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (BadInputException refused) {
            found.addAll(refused.problems());
            return Optional.empty();
        }
    }

    public void check(Runnable step) {
        attempt(() -> {
            step.run();
            return step;
        });
    }

    public void refuseIfAny() {
        if (!found.isEmpty()) {
            throw new BadInputException(List.copyOf(found));
        }
    }
}
