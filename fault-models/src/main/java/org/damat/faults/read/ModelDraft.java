package org.damat.faults.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.Layouts;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Column;
import org.damat.faults.model.ElementType;
import org.damat.faults.model.FaultModel;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.faults.rule.Checksum;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;
import org.damat.faults.table.Cells;

/** What the rows of one model say about it together, gathered as they are read. */
final class ModelDraft {
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,199}");
    private static final Pattern MEMBER_PATH =
            Pattern.compile("(?=.{1,200}$)[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*|\\[(0|[1-9]\\d{0,8})])*");
    private static final ElementType COPIED_MEMBER = new ElementType("int64_t", Long.SIZE, Field.Encoding.SIGNED);
    private static final ElementType BYTE = new ElementType("uint8_t", Byte.SIZE, Field.Encoding.UNSIGNED);

    private final String name;
    private final boolean takesAStruct;
    private final ElementType element;
    private final Optional<Layout> layout;
    private final Optional<Cells<Column>> probeRow;
    private final int padding;
    private final Map<FaultModel.Member, Integer> members = new LinkedHashMap<>();
    private final List<Checksum> checksums = new ArrayList<>();
    private final Map<List<String>, String> fieldNames = new HashMap<>();

    ModelDraft(List<Cells<Column>> rows, BufferLayout buffers, Optional<Layouts> layouts) {
        name = rows.getFirst().text(Column.FAULT_MODEL);
        takesAStruct = rows.stream().anyMatch(row -> row.has(Column.MEMBER));
        layout = layouts.flatMap(known -> layout(rows, known));
        probeRow = rowThatGives(Column.PROBE, rows);
        if (probeRow.isPresent() && layout.isEmpty()) {
            throw probeRow.get()
                    .refusal(
                            Column.PROBE,
                            name + " has no layout, so a shared probe cannot recognise its messages",
                            "Give it one, or leave Probe empty");
        }
        element =
                layout.isPresent() ? BYTE : takesAStruct ? COPIED_MEMBER : element(rows, buffers, layouts.isPresent());
        padding = layout.isPresent() || takesAStruct ? 0 : buffers.padding();
        rows.stream()
                .filter(row -> row.has(Column.NAME))
                .forEach(row -> fieldNames.putIfAbsent(place(row), row.text(Column.NAME)));
    }

    /** The one that the Layout column names, or else that of the model's own name. */
    private static Optional<Layout> layout(List<Cells<Column>> rows, Layouts layouts) {
        Optional<Cells<Column>> naming = rowThatGives(Column.LAYOUT, rows);
        Cells<Column> row = naming.orElse(rows.getFirst());
        Column column = naming.isPresent() ? Column.LAYOUT : Column.FAULT_MODEL;
        Optional<Layout> found = layouts.find(row.text(column));
        boolean namesAField = rows.stream()
                .anyMatch(each -> each.has(Column.DATA_ITEM)
                        && Character.isLetter(each.text(Column.DATA_ITEM).charAt(0)));
        boolean differsInCase =
                found.isEmpty() && layouts.names().stream().anyMatch(row.text(column)::equalsIgnoreCase);
        if (found.isEmpty() && (naming.isPresent() || namesAField || differsInCase)) {
            throw row.refusal(
                    column,
                    layouts.file().name() + " has no layout " + Problem.quote(row.text(column)),
                    Spelling.suggest(row.text(column), layouts.names()));
        }
        if (found.isPresent()) {
            rows.forEach(each -> each.forbid(Column.MEMBER, "a model with a layout names its fields in DataItem"));
        }
        return found;
    }

    /** For a column that one row of a model is enough to fill. */
    private static Optional<Cells<Column>> rowThatGives(Column column, List<Cells<Column>> rows) {
        Optional<Cells<Column>> first =
                rows.stream().filter(row -> row.has(column)).findFirst();
        for (Cells<Column> row : rows) {
            if (row.has(column) && !row.text(column).equals(first.orElseThrow().text(column))) {
                throw row.refusal(
                        column,
                        "an earlier row gives this model "
                                + Problem.quote(first.get().text(column)),
                        "Give a model only one");
            }
        }
        return first;
    }

    private static ElementType element(List<Cells<Column>> rows, BufferLayout layout, boolean othersHaveLayouts) {
        ElementType found = null;
        for (Cells<Column> row :
                rows.stream().filter(each -> each.has(Column.BUFFER_TYPE)).toList()) {
            ElementType named = ElementType.parse(row.text(Column.BUFFER_TYPE), row.place(Column.BUFFER_TYPE));
            if (found != null && !found.equals(named)) {
                throw row.refusal(
                        Column.BUFFER_TYPE,
                        "an earlier row gives this model " + found.spelling(),
                        "Give a model one type");
            }
            found = named;
        }
        if (found == null && layout.element().isEmpty() && othersHaveLayouts) {
            throw rows.getFirst()
                    .refusal(
                            Column.FAULT_MODEL,
                            "there is no layout "
                                    + Problem.quote(rows.getFirst().text(Column.FAULT_MODEL)),
                            "Correct the name, or set buffer_type if this model gives positions and not fields");
        }
        return Optional.ofNullable(found)
                .or(layout::element)
                .orElseThrow(() -> new Problem(
                                "buffer_type",
                                "is not set",
                                "Set it to the C type of one buffer element, such as unsigned char")
                        .refusal());
    }

    static String checkedName(Cells<Column> row, Column column) {
        String name = row.required(column, "Name the model on every row");
        if (!IDENTIFIER.matcher(name).matches()) {
            String fix = "Use up to 200 letters, digits and underscores, not starting with a digit";
            throw row.refusal(column, Problem.quote(name) + " is not a C identifier", fix);
        }
        return name;
    }

    private static List<String> place(Cells<Column> row) {
        return Stream.concat(Column.PLACE.stream(), Stream.of(Column.WHEN))
                .map(column -> row.has(column) ? row.text(column) : "")
                .toList();
    }

    /** A field needs its name on only one of its rows. */
    Optional<String> nameOf(Cells<Column> row) {
        return Optional.ofNullable(row.has(Column.NAME) ? row.text(Column.NAME) : fieldNames.get(place(row)));
    }

    String name() {
        return name;
    }

    Optional<Layout> layout() {
        return layout;
    }

    /** The row that names its shared probe. */
    Optional<Cells<Column>> probeRow() {
        return probeRow;
    }

    boolean takesAStruct() {
        return takesAStruct;
    }

    ElementType element() {
        return element;
    }

    /** The index in the buffer of a DataItem, or of anything counted like one. */
    int index(int dataItem) {
        return dataItem < 0 ? dataItem : padding + dataItem;
    }

    /** Where the runtime finds that member. {@code column} is where its path stands. */
    Place member(String path, FaultModel.Conversion conversion, Cells<Column> row, Column column) {
        if (!MEMBER_PATH.matcher(path).matches()) {
            String fix = "Write it like idin.pri or data[2]; it cannot go through a pointer";
            throw row.refusal(column, Problem.quote(path) + " is not a member path", fix);
        }
        int index = members.computeIfAbsent(
                new FaultModel.Member(path, conversion, column == Column.MEMBER), added -> members.size());
        return new Place(index, 1, Long.SIZE, false);
    }

    void add(Checksum checksum, Cells<Column> row) {
        if (checksums.size() == Integer.SIZE) {
            throw row.refusal(
                    Column.FAULT_CLASS, "the model already has " + Integer.SIZE + " checksums", "Split the model");
        }
        checksums.add(checksum);
    }

    FaultModel model() {
        return new FaultModel(name, element, List.copyOf(members.keySet()), List.copyOf(checksums), layout);
    }
}
