package org.damat.fuzz.plan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * One execution of the fuzzer.
 *
 * @param call which of the model's calls in a process gets the faults, from 1; 0 for all
 * @param supplied a message of the corpus, in hex, that first takes the probed one's place
 */
public record Plan(
        @JsonProperty("test") String test,
        @JsonProperty("model") String model,
        @JsonProperty("call") long call,
        @JsonProperty("seed") long seed,
        @JsonProperty("supplied") @Nullable String supplied,
        @JsonProperty("faults") List<Fault> faults) {
    /** The same plan with no fault. */
    public Plan control() {
        return new Plan(test, model, call, seed, null, List.of());
    }

    public int degree() {
        return faults.size() + (supplied == null ? 0 : 1);
    }

    /** Whether its numbers and its hex are well formed. A plan that is read from a file may not be. */
    public boolean isSound() {
        return call >= 0
                && Objects.toString(supplied, "").matches("(?:[0-9a-f]{2})*+")
                && faults.stream().allMatch(fault -> fault.place() >= 0);
    }

    /** The plans that have one fault less, or lack the supplied message. */
    public List<Plan> simpler() {
        List<Plan> simpler = new ArrayList<>();
        for (int left = 0; left < faults.size(); left++) {
            List<Fault> fewer = new ArrayList<>(faults);
            fewer.remove(left);
            simpler.add(with(fewer));
        }
        if (supplied != null) {
            simpler.add(new Plan(test, model, call, seed, null, faults));
        }
        return simpler;
    }

    public Plan with(List<Fault> others) {
        return new Plan(test, model, call, seed, supplied, others);
    }

    public int modelIn(FaultTable table) {
        return table.findModel(model)
                .orElseThrow(() -> new Problem(
                                table.file().name(),
                                "no longer has the fault model " + Problem.quote(model),
                                "Put it back, or fuzz again")
                        .refusal());
    }

    /** The bytes before data item 0, which are not the message's and are left alone. */
    public static int padding(FaultTable table, int model) {
        return table.layout().padding() * (table.models().get(model).element().bits() / Byte.SIZE);
    }

    public Duration delayPerCall(FaultTable table) {
        return faults.stream()
                .flatMap(fault -> fault.mutant(table).stream())
                .map(Mutant::delayPerCall)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    /** The value of DAMAT_FAULTS; see the C runtime's faults.h. */
    public String text(FaultTable table) {
        int number = modelIn(table);
        Stream<String> head = LongStream.of(
                        number, call, seed, padding(table, number), supplied == null ? 0 : supplied.length() / 2 + 1)
                .mapToObj(Long::toHexString);
        Stream<String> tail =
                faults.stream().flatMapToLong(fault -> fault.numbers(table)).mapToObj(Long::toHexString);
        return Stream.of(head, Stream.of(Objects.toString(supplied, "")), tail)
                .flatMap(words -> words)
                .collect(joining("."));
    }
}
