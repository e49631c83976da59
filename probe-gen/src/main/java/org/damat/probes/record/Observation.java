package org.damat.probes.record;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * What the probes saw in an unmutated execution. Models and items that they did not see are left out.
 *
 * @param calls by model number
 * @param values by item number; after the items, for each selective one, of all that selects its messages
 * @param messages a few of each model, by its number, and under {@link #NO_MODEL} a few that matched no layout
 * @param unprobedPrograms by name, the programs whose intercepted calls could not reach a probe
 */
public record Observation(
        @JsonProperty("calls") Map<Integer, Long> calls,
        @JsonProperty("values") Map<Integer, Values> values,
        @JsonProperty("wouldApply") BitSet wouldApply,
        @JsonProperty("messages") Map<Integer, List<Message>> messages,
        @JsonProperty("notices") Map<Notice, Long> notices,
        @JsonProperty("unprobedPrograms") Map<String, UnprobedReason> unprobedPrograms) {
    public static final int NO_MODEL = -1;

    public Observation(
            Map<Integer, Long> calls,
            Map<Integer, Values> values,
            BitSet wouldApply,
            Map<Integer, List<Message>> messages) {
        this(calls, values, wouldApply, messages, Map.of(), Map.of());
    }

    /** The start of a message; {@code whole} if its length is known, and this is all of it. */
    public record Message(
            @JsonProperty("hex") String hex,
            @JsonProperty("whole") boolean whole) {
        public byte[] bytes() {
            return HexFormat.of().parseHex(hex);
        }
    }

    /** The range of an item's values, as ranks, and a digest of them all. */
    public record Values(
            @JsonProperty("lowest") long lowest,
            @JsonProperty("highest") long highest,
            @JsonProperty("digest") long digest) {
        public boolean isConstant() {
            return lowest == highest;
        }

        /** A constant is the same however often it was seen, which its digest is not. */
        public boolean sameAs(Values other) {
            return lowest == other.lowest && highest == other.highest && (isConstant() || digest == other.digest);
        }

        public Values and(Values other) {
            return new Values(
                    Long.compareUnsigned(lowest, other.lowest) < 0 ? lowest : other.lowest,
                    Long.compareUnsigned(highest, other.highest) > 0 ? highest : other.highest,
                    digest + other.digest);
        }
    }

    Observation and(Observation other) {
        return and(other, Long::sum);
    }

    /** Both together. {@code bothCalls} says what two numbers of calls of one model make. */
    public Observation and(Observation other, BinaryOperator<Long> bothCalls) {
        BitSet either = (BitSet) wouldApply.clone();
        either.or(other.wouldApply);
        return new Observation(
                merged(calls, other.calls, bothCalls),
                merged(values, other.values, Values::and),
                either,
                merged(
                        messages,
                        other.messages,
                        (these, those) -> Stream.concat(these.stream(), those.stream())
                                .distinct()
                                .toList()),
                merged(notices, other.notices, bothCalls),
                merged(unprobedPrograms, other.unprobedPrograms, (first, _) -> first));
    }

    private static <K extends Comparable<K>, T> Map<K, T> merged(
            Map<K, T> one, Map<K, T> other, BinaryOperator<T> both) {
        Map<K, T> all = new TreeMap<>(one);
        other.forEach((key, value) -> all.merge(key, value, both));
        return all;
    }
}
