package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How often a test failed by itself, in how many runs. */
public record Counts(
        @JsonProperty("failures") int failures,
        @JsonProperty("runs") int runs) {
    public static final Counts NONE = new Counts(0, 0);

    public Counts plus(Counts other) {
        return new Counts(failures + other.failures, runs + other.runs);
    }

    public Counts minus(Counts other) {
        return new Counts(failures - other.failures, runs - other.runs);
    }

    public double rate() {
        return (double) failures / Math.max(1, runs);
    }
}
