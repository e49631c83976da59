package org.damat.faults.layout.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.Layouts;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problems;
import org.damat.faults.table.Cells;
import org.damat.faults.table.TableFile;
import org.damat.faults.table.TableHeader;

/** Reads a layouts table, or refuses it with all of its problems. */
public final class LayoutsReader {
    private static final int MOST_FIELDS = 4096;
    private static final int MOST_FIELDS_IN_ALL = 500_000;
    private static final int DEEPEST = 12;

    private final Map<String, List<FieldRow>> rows = new LinkedHashMap<>();
    private final Map<String, Size> sizes = new HashMap<>();
    private final Map<String, Layout> made = new ConcurrentHashMap<>();

    /** Of a layout with all that is nested in it. */
    private record Size(int fields, int depth) {}

    private LayoutsReader() {}

    public static TableFile open(Path file, String setting) {
        return TableHeader.open(file, setting, LayoutColumn.ALL, LayoutColumn.REQUIRED);
    }

    public static Layouts read(TableFile file) {
        return new LayoutsReader().layouts(file);
    }

    private Layouts layouts(TableFile file) {
        Problems problems = new Problems();
        List<Cells<LayoutColumn>> body =
                TableHeader.find(file, LayoutColumn.ALL, LayoutColumn.REQUIRED).body(problems);
        body.forEach(cells -> rows.putIfAbsent(cells.text(LayoutColumn.LAYOUT), new ArrayList<>()));
        for (Cells<LayoutColumn> cells : body) {
            problems.check(
                    () -> rowsOf(cells.text(LayoutColumn.LAYOUT)).add(FieldRowReader.read(cells, rows.keySet())));
        }
        problems.refuseIfAny();

        rows.keySet().forEach(name -> sizeOf(name, List.of(name)));
        Set<String> nested = rows.values().stream()
                .flatMap(List::stream)
                .flatMap(row -> row.nested().stream())
                .collect(toSet());
        List<String> messages =
                rows.keySet().stream().filter(name -> !nested.contains(name)).toList();
        requireFewEnough(messages);
        messages.forEach(name -> problems.check(() -> layout(name)));
        problems.refuseIfAny();

        Map<String, Supplier<Layout>> all = new LinkedHashMap<>();
        rows.keySet().forEach(name -> all.put(name, () -> layout(name)));
        return new Layouts(file, messages, all);
    }

    private List<FieldRow> rowsOf(String layout) {
        return requireNonNull(rows.get(layout));
    }

    private Layout layout(String name) {
        return made.computeIfAbsent(name, _ -> Flattening.of(name, this::rowsOf));
    }

    /** {@code way} is the layouts that hold it, and then itself. */
    private Size sizeOf(String name, List<String> way) {
        Size known = sizes.get(name);
        if (known != null) {
            return known;
        }
        Size size = new Size(0, 1);
        for (FieldRow row : rowsOf(name)) {
            Size inner =
                    row.nested().map(nested -> sizeOfNested(row, nested, way)).orElse(new Size(0, 0));
            size = new Size(size.fields + 1 + inner.fields, Math.max(size.depth, 1 + inner.depth));
            if (size.depth > DEEPEST) {
                throw tooDeep(row);
            }
            if (size.fields > MOST_FIELDS) {
                throw row.refusal(
                        LayoutColumn.FIELD,
                        name + " has more than " + MOST_FIELDS + " fields, with those of its nested layouts",
                        "Make one array of equal fields, or one BYTES field of those that no fault targets");
            }
        }
        sizes.put(name, size);
        return size;
    }

    private Size sizeOfNested(FieldRow row, String nested, List<String> way) {
        List<String> further = Stream.concat(way.stream(), Stream.of(nested)).toList();
        if (way.contains(nested)) {
            throw row.refusal(
                    LayoutColumn.TYPE,
                    nested + " holds itself: "
                            + String.join(" > ", further.subList(way.indexOf(nested), further.size())),
                    "Write a layout for each level that your tests send, and end the last with BYTES");
        }
        if (further.size() > DEEPEST) {
            throw tooDeep(row);
        }
        return sizeOf(nested, further);
    }

    private static BadInputException tooDeep(FieldRow row) {
        return row.refusal(
                LayoutColumn.TYPE,
                "layouts are nested more than " + DEEPEST + " deep",
                "List the fields of an inner layout in the one that holds it");
    }

    private void requireFewEnough(List<String> messages) {
        int fields = 0;
        for (String name : messages) {
            fields += sizeOf(name, List.of(name)).fields;
            if (fields > MOST_FIELDS_IN_ALL) {
                throw rowsOf(name)
                        .getFirst()
                        .refusal(
                                LayoutColumn.LAYOUT,
                                "the layouts up to this one have more than " + MOST_FIELDS_IN_ALL + " fields",
                                "Keep only the messages that your tests send");
            }
        }
    }
}
