package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The mutants that a run judges, where several runs divide them among themselves.
 *
 * @param number from 1; 0 for a run that has no share of its own
 * @param basis when the baseline was started by which the mutants were divided; 0 if they were divided by none
 */
public record Share(
        @JsonProperty("number") int number,
        @JsonProperty("count") int count,
        @JsonProperty("basis") long basis,
        @JsonProperty("mutants") BitSet mutants) {
    public static final int MOST = 10_000;
    public static final Share WHOLE = new Share(0, 0, 0, new BitSet());

    /** Of a run that makes the baseline for others. */
    public static final Share NO_MUTANT = new Share(0, 1, 0, new BitSet());

    /** {@code owners} has the number of each mutant's share. */
    public static Share of(int number, int count, long basis, List<Integer> owners) {
        BitSet mutants = new BitSet();
        IntStream.range(0, owners.size()).filter(id -> owners.get(id) == number).forEach(mutants::set);
        return new Share(number, count, basis, mutants);
    }

    public boolean isWhole() {
        return count == 0;
    }
}
