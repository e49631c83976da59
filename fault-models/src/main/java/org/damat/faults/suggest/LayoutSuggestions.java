package org.damat.faults.suggest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.damat.faults.layout.Layout;
import org.damat.faults.model.Column;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.model.FaultClass;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;

/** The rows of a first fault model for some layouts. */
public final class LayoutSuggestions {
    private static final int DELAY_MILLIS = 100;

    private LayoutSuggestions() {}

    /** Each layout becomes the model of its name. With {@code probe}, they all share the probe of that name. */
    public static List<Map<Column, String>> rows(List<Layout> layouts, Optional<String> probe) {
        List<Map<Column, String>> rows = new ArrayList<>();
        for (Layout layout : layouts) {
            List<Map<Column, String>> own = new ArrayList<>();
            layout.fields().forEach(field -> own.addAll(new FieldFaults(layout, field).rows()));
            own.add(FieldFaults.row(FaultClass.DROP, Map.of()));
            own.add(FieldFaults.row(FaultClass.DUPLICATE, Map.of()));
            own.add(FieldFaults.row(FaultClass.DELAY, Map.of(Column.VALUE, DELAY_MILLIS)));
            for (Map<Column, String> row : own) {
                row.put(Column.FAULT_MODEL, layout.name());
                probe.ifPresent(name -> row.put(Column.PROBE, name));
            }
            rows.addAll(own);
        }
        return rows;
    }

    /** The rows for those fields and faults of whole messages that the table has no row for, under the names of its models. */
    public static List<Map<Column, String>> lackingIn(FaultTable table, List<Layout> layouts) {
        Map<String, String> modelOfLayout = new HashMap<>();
        table.models()
                .forEach(model ->
                        model.layout().ifPresent(layout -> modelOfLayout.putIfAbsent(layout.name(), model.name())));
        Set<List<String>> targets = table.mutants().stream()
                .map(Mutant::definition)
                .map(row -> List.of(
                        row.model(),
                        row.cell(row.faultClass().isOfWholeMessage() ? Column.FAULT_CLASS : Column.DATA_ITEM)))
                .collect(toSet());
        List<Map<Column, String>> rows = rows(layouts, Optional.empty());
        for (Map<Column, String> row : rows) {
            String layout = requireNonNull(row.get(Column.FAULT_MODEL));
            String model = modelOfLayout.getOrDefault(layout, layout);
            row.putAll(model.equals(layout) ? Map.of() : Map.of(Column.FAULT_MODEL, model, Column.LAYOUT, layout));
        }
        return rows.stream()
                .filter(row -> !targets.contains(Arrays.asList(
                        row.get(Column.FAULT_MODEL), row.getOrDefault(Column.DATA_ITEM, row.get(Column.FAULT_CLASS)))))
                .toList();
    }

    /** The text of a fault_model.csv with those rows. Each row makes one mutant. */
    public static String csv(List<Map<Column, String>> rows) {
        Set<Column> used = EnumSet.of(Column.FAULT_MODEL, Column.DATA_ITEM, Column.FAULT_CLASS);
        rows.forEach(row -> used.addAll(row.keySet()));
        List<Column> columns = List.copyOf(used);
        return CsvOutput.of(
                Column.titles(columns),
                rows.stream()
                        .map(row -> columns.stream()
                                .map(column -> row.getOrDefault(column, ""))
                                .toList()));
    }
}
