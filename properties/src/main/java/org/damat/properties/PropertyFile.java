package org.damat.properties;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.damat.faults.problem.Problem;

/** All properties of some machines. */
public record PropertyFile(List<String> liveness, List<String> safety, List<String> concurrency) {
    public static final String NAME = "property.txt";

    private static final long MOST_PROPERTIES = 1_000_000;

    /** {@code source} names the machines' file. */
    public static PropertyFile of(StateMachines all, String source) {
        long count = all.machines().stream()
                .mapToLong(machine -> machine.inputs().size()
                        * machine.transitions().values().stream()
                                .mapToLong(Map::size)
                                .sum())
                .sum();
        if (count > MOST_PROPERTIES) {
            throw new Problem(
                            source,
                            "would give " + count + " properties, and the most is " + MOST_PROPERTIES,
                            "Split the machines")
                    .refusal();
        }
        List<String> liveness = new ArrayList<>();
        List<String> safety = new ArrayList<>();
        for (StateMachine machine : all.machines()) {
            Set<String> inputs = machine.inputs();
            machine.transitions()
                    .forEach((from, own) -> own.forEach((input, to) -> {
                        liveness.add(Formulas.liveness(machine.key(), from, input, to));
                        inputs.stream()
                                .filter(other -> !other.equals(input))
                                .forEach(other -> safety.add(Formulas.safety(machine.key(), from, to, other)));
                    }));
        }
        return new PropertyFile(
                liveness,
                safety,
                all.relations().stream().map(Formulas::concurrency).toList());
    }

    public String text() {
        return String.join(
                "\n", section("Liveness", liveness), section("Safety", safety), section("Concurrency", concurrency));
    }

    private static String section(String kind, List<String> properties) {
        return "*****" + kind + " Property*****\nNumber of Properties : " + properties.size() + "\n"
                + properties.stream().map(property -> property + "\n").collect(joining());
    }
}
