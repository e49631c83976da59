package org.damat.faults.problem;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Input that cannot be used, with every problem found in it. */
public final class BadInputException extends RuntimeException {
    private final List<Problem> problems;

    public BadInputException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(joining("\n")), null, false, false);
        this.problems = List.copyOf(problems);
    }

    public List<Problem> problems() {
        return problems;
    }
}
