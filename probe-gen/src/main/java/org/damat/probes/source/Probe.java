package org.damat.probes.source;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.faults.layout.Layout;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.BadInputException;

/**
 * A probe that a program can call: either that of one model, or one that several models share.
 *
 * @param isInASharedOne whether its one model can be reached through a shared probe too
 */
public record Probe(FaultTable table, String name, List<FaultModel> models, boolean isInASharedOne) {
    /** In the order of their numbers: one for each model, and then the shared ones. */
    static List<Probe> allOf(FaultTable table) {
        Set<Integer> sharing = table.sharedProbes().stream()
                .flatMap(shared -> shared.models().stream())
                .collect(toSet());
        Stream<Probe> own = IntStream.range(0, table.models().size())
                .mapToObj(
                        model -> of(table, table.models().get(model).name(), List.of(model), sharing.contains(model)));
        return Stream.concat(
                        own,
                        table.sharedProbes().stream().map(shared -> of(table, shared.name(), shared.models(), false)))
                .toList();
    }

    /** {@code refusal} makes the error for an unknown name from what is wrong and its fix. */
    public static Probe named(String name, FaultTable table, BiFunction<String, String, BadInputException> refusal) {
        return of(table, name, table.modelsOfProbe(name, refusal), false);
    }

    private static Probe of(FaultTable table, String name, List<Integer> models, boolean isInASharedOne) {
        return new Probe(table, name, models.stream().map(table.models()::get).toList(), isInASharedOne);
    }

    public FaultModel firstModel() {
        return models.getFirst();
    }

    public boolean hasLayouts() {
        return firstModel().layout().isPresent();
    }

    public boolean takesAnIdentifier() {
        return models.stream().flatMap(model -> model.layout().stream()).anyMatch(Layout::takesAnIdentifier);
    }

    /** The size of its messages, if it has one layout and that says so. */
    public OptionalLong fixedBytes() {
        return models.size() == 1
                ? firstModel().layout().map(Layout::fixedBytes).orElse(OptionalLong.empty())
                : OptionalLong.empty();
    }

    public boolean needsDelivery() {
        return models.stream().anyMatch(model -> table.needsDelivery(model.name()));
    }

    public boolean needsALength() {
        return table.modelsThatNeedALength().contains(firstModel().name());
    }
}
