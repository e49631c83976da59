package org.damat.engine.verdict;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.TestOutcome;

/** The consecutive unmutated executions of one test that did not pass, and the backoff that follows from them. */
public final class FailureStreak {
    private static final int SUSPEND_LENGTH = 2;

    /** From this length on, the test runs alone and after a delay that doubles each time. */
    private static final int BACKOFF_LENGTH = 3;

    private static final long INITIAL_BACKOFF_MILLIS = 125;
    private static final long MAX_BACKOFF_MILLIS = 8_000;

    /** A test that takes longer than this to fail gets half as many attempts. */
    private static final long SLOW_FAILURE_MILLIS = 60_000;

    private final List<Execution> failures = new ArrayList<>();
    private int lastPassId;

    /** Ignores {@code failure} if it overlaps the previous one, or started before a pass. */
    void addFailure(Execution failure) {
        if (failure.id() > lastPassId
                && (failures.isEmpty()
                        || failure.id() > failures.getLast().usage().lastStartedId())) {
            failures.add(failure);
        }
    }

    /** Any pass, with or without a mutant, ends the failures that started before it. */
    void addPass(Execution pass) {
        lastPassId = Math.max(lastPassId, pass.id());
        failures.removeIf(failure -> failure.id() < pass.id());
    }

    void clear() {
        failures.clear();
    }

    public int getLength() {
        return failures.size();
    }

    /** Whether mutants wait until the test passes again. */
    public boolean isSuspended() {
        return failures.size() >= SUSPEND_LENGTH;
    }

    public boolean isBackingOff() {
        return failures.size() >= BACKOFF_LENGTH;
    }

    boolean hasReached(int length) {
        return !failures.isEmpty()
                && failures.size() >= (failures.getLast().usage().millis() > SLOW_FAILURE_MILLIS ? length / 2 : length);
    }

    /** Whether the last failure was not the test's, but that of a script around it or of its worker. */
    boolean isInfrastructureFailure() {
        return !failures.isEmpty()
                && EnumSet.of(
                                TestOutcome.Cause.BEFORE_SCRIPT,
                                TestOutcome.Cause.AFTER_SCRIPT,
                                TestOutcome.Cause.WORKER_LOST)
                        .contains(failures.getLast().outcome().cause());
    }

    /** Returns the earliest start time of the next execution, or 0. */
    long getBackoffEnd() {
        if (!isBackingOff()) {
            return 0;
        }
        Execution.Usage last = failures.getLast().usage();
        double delay = Math.scalb((double) INITIAL_BACKOFF_MILLIS, failures.size() - BACKOFF_LENGTH);
        return last.at() + last.millis() + (long) Math.min(delay, MAX_BACKOFF_MILLIS);
    }
}
