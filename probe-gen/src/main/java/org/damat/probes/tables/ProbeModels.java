package org.damat.probes.tables;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.faults.layout.Selector;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.SharedProbe;

/**
 * The models of one probe with layouts.
 *
 * @param choices a key and a model's number. The first {@code keyed} are sorted by their key
 * @param selector where a message has its key
 */
public record ProbeModels(List<TableRow> choices, int keyed, Selector selector) {
    private static final Selector NONE = new Selector(false, 0, 1, false);

    /** The key is the Match field that tells most of the models apart. */
    public static ProbeModels of(FaultTable table, List<Integer> models) {
        Map<Selector, Map<Integer, Long>> keys = new LinkedHashMap<>();
        for (int model : models.size() > 1 ? models : List.<Integer>of()) {
            Selector.valuesIn(table.models().get(model).layout().orElseThrow())
                    .forEach((selector, key) -> keys.computeIfAbsent(selector, _ -> new LinkedHashMap<>())
                            .put(model, key));
        }
        Map.Entry<Selector, Map<Integer, Long>> best = keys.entrySet().stream()
                .max(Comparator.comparingInt(
                        entry -> Set.copyOf(entry.getValue().values()).size()))
                .orElse(Map.entry(NONE, Map.of()));
        Stream<TableRow> keyed = best.getValue().entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Long::compareUnsigned))
                .map(entry -> TableRow.of(entry.getValue(), entry.getKey()));
        Stream<TableRow> others = models.stream()
                .filter(model -> !best.getValue().containsKey(model))
                .map(model -> TableRow.of(0L, model));
        return new ProbeModels(
                Stream.concat(keyed, others).toList(), best.getValue().size(), best.getKey());
    }

    /** One for each model, empty where it has no layout, and then one for each shared probe. None without layouts. */
    static List<ProbeModels> allOf(FaultTable table) {
        Stream<List<Integer>> own = IntStream.range(
                        0, table.usesLayouts() ? table.models().size() : 0)
                .mapToObj(model -> table.models().get(model).layout().isPresent() ? List.of(model) : List.of());
        return Stream.concat(own, table.sharedProbes().stream().map(SharedProbe::models))
                .map(models -> of(table, models))
                .toList();
    }

    /** {@code choicesAt} says where the runtime finds the choices. */
    public TableRow row(Object choicesAt) {
        return TableRow.of(
                choicesAt,
                choices.size(),
                keyed,
                (int) selector.start(),
                selector.bits(),
                selector.littleEndian(),
                selector.ofIdentifier());
    }
}
