package org.damat.faults.read;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Column;
import org.damat.faults.model.Definition;
import org.damat.faults.model.FaultClass;
import org.damat.faults.model.Lowering;
import org.damat.faults.problem.Problems;
import org.damat.faults.rule.Effect;
import org.damat.faults.table.Cells;
import org.damat.faults.table.Numeral;
import org.damat.faults.table.TableFile;
import org.damat.faults.table.TableHeader;

/** From a list of fields with their types and valid ranges, the rows that cover each field's partitions. */
public final class FieldList {
    private static final int MOST_FLAGS = 16;

    private FieldList() {}

    /** The list has the columns of a fault-model table, with Min and Max as the valid range and no FaultClass. */
    public static List<Map<Column, String>> rowsFor(TableFile file, BufferLayout layout) {
        Problems problems = new Problems();
        List<Cells<Column>> fields = TableHeader.find(file, Column.ALL, List.of(Column.FAULT_MODEL, Column.TYPE))
                .body(problems);
        Map<String, ModelDraft> models = FaultTableReader.drafts(fields, layout, Optional.empty(), problems);
        List<Definition> rows = new ArrayList<>();
        for (Cells<Column> field : fields) {
            ModelDraft model = models.get(FaultTableReader.modelOf(field));
            if (model != null) {
                problems.check(() ->
                        rows.addAll(rowsFor(field.has(Column.SPAN) ? field : field.with(Column.SPAN, "1"), model)));
            }
        }
        problems.refuseIfAny();
        return rows.stream().map(row -> filledCells(row, layout)).toList();
    }

    private static Map<Column, String> filledCells(Definition row, BufferLayout layout) {
        Map<Column, String> cells = new EnumMap<>(row.words());
        row.numbers().forEach((column, number) -> cells.put(column, number.text()));
        layout.element().ifPresent(usual -> cells.remove(Column.BUFFER_TYPE, usual.spelling()));
        return cells;
    }

    /** A partition that the field cannot hold, such as values below 0 in an unsigned one, gets no row. */
    private static List<Definition> rowsFor(Cells<Column> field, ModelDraft model) {
        Definition plain = RowReader.read(row(field, FaultClass.SS, Map.of(Column.DELTA, 1)), model);
        List<Cells<Column>> candidates;
        if (field.has(Column.MIN) || field.has(Column.MAX)) {
            candidates =
                    aroundRange(field, RowReader.read(field.with(Column.FAULT_CLASS, FaultClass.INV.name()), model));
        } else if (plain.cell(Column.TYPE).equals(ItemType.BIN.name())) {
            candidates = flags(field, plain.field().bits());
        } else {
            return List.of(plain);
        }
        return candidates.stream()
                .map(row -> RowReader.read(row, model))
                .filter(row -> Lowering.lower(row, 0) instanceof Effect.Rule)
                .toList();
    }

    /** From valid to above, to below and to another valid value; and from above and below to valid. */
    private static List<Cells<Column>> aroundRange(Cells<Column> field, Definition range) {
        Numeral min = range.numeral(Column.MIN);
        Numeral max = range.numeral(Column.MAX);
        if (Lowering.lower(range, 0) instanceof Effect.Invalid invalid) {
            throw field.refusal(
                    range.field().encode(min.value()).isEmpty() ? Column.MIN : Column.MAX,
                    invalid.reason(),
                    invalid.fix());
        }
        BigDecimal extent = max.value().subtract(min.value());
        boolean single = extent.signum() == 0;
        String outwards = Numeral.plain(range.field().isReal() && !single ? extent.movePointLeft(2) : BigDecimal.ONE);
        String inwards = single ? "0" : outwards;
        List<Cells<Column>> rows = new ArrayList<>(List.of(
                row(field, FaultClass.VAT, Map.of(Column.THRESHOLD, max, Column.DELTA, outwards)),
                row(field, FaultClass.VBT, Map.of(Column.THRESHOLD, min, Column.DELTA, outwards)),
                row(field, FaultClass.FVAT, Map.of(Column.THRESHOLD, max, Column.DELTA, inwards)),
                row(field, FaultClass.FVBT, Map.of(Column.THRESHOLD, min, Column.DELTA, inwards))));
        if (!single) {
            rows.add(0, row(field, FaultClass.INV, Map.of(Column.MIN, min, Column.MAX, max)));
        }
        return rows;
    }

    /** A row for each flag; in a wide field, for each byte. */
    private static List<Cells<Column>> flags(Cells<Column> field, int bits) {
        int step = bits > MOST_FLAGS ? Byte.SIZE : 1;
        return IntStream.iterate(0, bit -> bit < bits, bit -> bit + step)
                .mapToObj(bit -> row(
                        field,
                        FaultClass.BF,
                        Map.of(
                                Column.MIN,
                                bit,
                                Column.MAX,
                                Math.min(bits, bit + step) - 1,
                                Column.STATE,
                                -1,
                                Column.VALUE,
                                1)))
                .toList();
    }

    private static Cells<Column> row(Cells<Column> field, FaultClass operator, Map<Column, Object> parameters) {
        Cells<Column> row = field.with(Column.FAULT_CLASS, operator.name());
        for (Column column : Column.PARAMETERS) {
            row = row.with(column, Objects.toString(parameters.get(column), ""));
        }
        return row;
    }
}
