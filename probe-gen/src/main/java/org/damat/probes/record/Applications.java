package org.damat.probes.record;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the active mutant did: the calls of its model, those too short for its item, those that it changed, and
 * the first of these.
 *
 * @param undone whether a later application turned the first one's result back into the value before it
 * @param obstacles why an intercepting wrapper did not carry out a fault that was due
 */
public record Applications(
        @JsonProperty("calls") long calls,
        @JsonProperty("tooShort") long tooShort,
        @JsonProperty("count") long count,
        @JsonProperty("first") @Nullable Change first,
        @JsonProperty("undone") boolean undone,
        @JsonProperty("obstacles") Set<Obstacle> obstacles) {
    public static final Applications NONE = new Applications(0, 0, 0, null, false);

    public Applications {
        obstacles = obstacles.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(obstacles));
    }

    public Applications(long calls, long tooShort, long count, @Nullable Change first, boolean undone) {
        this(calls, tooShort, count, first, undone, Set.of());
    }

    /** Whether a message that the fault was due for reached the program unchanged. A pass is then no evidence. */
    public boolean isIncomplete() {
        return obstacles.stream().anyMatch(obstacle -> obstacle != Obstacle.UNREAD);
    }

    /** Whether the program got bytes that are neither the original nor the mutant's. A failure is then no evidence. */
    public boolean isDistorted() {
        return obstacles.contains(Obstacle.DISTORTED);
    }

    /** One application: the item's raw bits before and after, and where the probe is. */
    public record Change(
            @JsonProperty("before") long before,
            @JsonProperty("after") long after,
            @JsonProperty("file") String file,
            @JsonProperty("line") int line) {
        boolean undoes(@Nullable Change other) {
            return other != null && before == other.after && after == other.before;
        }
    }

    Applications and(Applications other) {
        return new Applications(
                calls + other.calls,
                tooShort + other.tooShort,
                count + other.count,
                first != null ? first : other.first,
                undone || other.undone || (other.first != null && other.first.undoes(first)),
                Stream.concat(obstacles.stream(), other.obstacles.stream()).collect(toSet()));
    }
}
