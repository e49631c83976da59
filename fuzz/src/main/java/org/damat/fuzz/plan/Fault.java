package org.damat.fuzz.plan;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;
import java.util.stream.LongStream;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.problem.Problem;

/**
 * One fault of a stack.
 *
 * @param operator the key of the mutant whose operator it is, so that it outlasts an edit of the table; else empty
 * @param place the byte that it changes; the probe wraps it to the message's length
 */
public record Fault(
        @JsonProperty("kind") Kind kind,
        @JsonProperty("operator") String operator,
        @JsonProperty("place") int place,
        @JsonProperty("value") int value) {
    /** As the runtimes number them. */
    public enum Kind {
        @JsonProperty("OPERATOR")
        OPERATOR(0),
        @JsonProperty("FLIP_BITS")
        FLIP_BITS(1),
        @JsonProperty("SET_BYTE")
        SET_BYTE(2);

        private final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    Optional<Mutant> mutant(FaultTable table) {
        return kind == Kind.OPERATOR
                ? Optional.of(table.withKey(operator)
                        .filter(Mutant::isValid)
                        .orElseThrow(() -> new Problem(
                                        table.file().name(),
                                        "no longer has the row " + Problem.quote(operator),
                                        "Put it back, or fuzz again")
                                .refusal()))
                : Optional.empty();
    }

    LongStream numbers(FaultTable table) {
        return LongStream.of(kind.code, mutant(table).map(Mutant::id).orElse(place), value);
    }

    /** {@code length} is that of the message that it acted on, without padding. */
    public String inWords(FaultTable table, int length) {
        int at = place % Math.max(1, length);
        return mutant(table)
                .map(Mutant::title)
                .orElse((kind == Kind.SET_BYTE ? "byte %d is set to 0x%02X" : "byte %d has the bits 0x%02X flipped")
                        .formatted(at, value));
    }
}
