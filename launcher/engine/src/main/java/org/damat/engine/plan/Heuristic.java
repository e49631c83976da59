package org.damat.engine.plan;

/** The planner's optional heuristics. A run uses all of them; {@code bench/run heuristics} disables one at a time. */
public enum Heuristic {
    /** Attempts start while the baseline is waiting for its tests. */
    EARLY_ATTEMPTS,
    /** With idle capacity, a mutant runs with further tests before the first has ended. */
    SPECULATIVE_ATTEMPTS,
    /** Confirmations wait behind attempts while there are few of them. */
    DEFERRED_CONFIRMATIONS,
    /** A test that has killed mutants of the same item or model goes first. */
    KILL_PREDICTION,
    /** While the killer of an item is unknown, its mutants run with different tests. */
    SEARCH_SPREAD,
    /** Controls that lower the required failure count replace repeats, where they are fewer. */
    EXTRA_CONTROLS,
    /** The control that follows a repeat starts while that repeat is running. */
    OVERLAPPING_CONTROLS,
    /** Jobs with a concurrency limit go last. */
    LIMITED_JOBS_LAST
}
