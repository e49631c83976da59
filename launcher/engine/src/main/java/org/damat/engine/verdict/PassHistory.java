package org.damat.engine.verdict;

import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.damat.engine.journal.Execution;

/** When one test has passed, with or without a mutant. Execution ids serve as the clock. */
final class PassHistory {
    /** Maps the id of each pass to the highest id that had started when it ended. */
    private final NavigableMap<Integer, Integer> endIds = new TreeMap<>();

    private int maxConcurrency;

    void add(Execution pass) {
        endIds.put(pass.id(), pass.usage().lastStartedId());
        maxConcurrency = Math.max(maxConcurrency, pass.usage().concurrency());
    }

    int getMaxConcurrency() {
        return maxConcurrency;
    }

    /** Returns the id of the pass that started last, or 0. */
    int getLastId() {
        return getIdBefore(Integer.MAX_VALUE);
    }

    int getIdBefore(int id) {
        return Objects.requireNonNullElse(endIds.lowerKey(id), 0);
    }

    int getIdAfter(int id) {
        return Objects.requireNonNullElse(endIds.higherKey(id), Integer.MAX_VALUE);
    }

    /** Whether a pass started after {@code first} had ended, and ended before {@code second} started. */
    boolean hasPassBetween(Execution first, Execution second) {
        int firstEndId = first.usage().lastStartedId();
        return firstEndId < second.id()
                && endIds.subMap(firstEndId, false, second.id(), false).values().stream()
                        .anyMatch(endId -> endId < second.id());
    }
}
