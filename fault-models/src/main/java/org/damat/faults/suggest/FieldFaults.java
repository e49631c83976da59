package org.damat.faults.suggest;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.layout.Role;
import org.damat.faults.layout.Scaling;
import org.damat.faults.model.Column;
import org.damat.faults.model.FaultClass;
import org.damat.faults.model.Lowering;
import org.damat.faults.rule.Condition;
import org.damat.faults.table.Numeral;

/** The rows for one field, by what it is for. */
record FieldFaults(Layout layout, LayoutField field) {
    List<Map<Column, String>> rows() {
        if (field.kind() == FieldKind.IDENTIFIER
                || field.hasMatch()
                || layout.wayTo(field).stream().anyMatch(FieldFaults::isLeftOut)) {
            return List.of();
        }
        List<Map<Column, String>> rows = new ArrayList<>();
        if (!field.isGroup()) {
            // One byte stands for a text or a blob, and every element for an array of numbers.
            String own = field.kind().isOfBytes() ? "0" : "*";
            ofValue().forEach(row -> rows.add(aimed(row, own)));
        }
        for (int delta : resizings()) {
            rows.add(aimed(row(FaultClass.RESIZE, Map.of(Column.DELTA, delta)), ""));
        }
        return List.copyOf(rows);
    }

    private static boolean isLeftOut(LayoutField field) {
        return EnumSet.of(Role.PADDING, Role.CONSTANT, Role.SIGNATURE).contains(field.role())
                || field.presence().neverHolds();
    }

    private Map<Column, String> aimed(Map<Column, String> row, String ownIndex) {
        row.put(Column.DATA_ITEM, layout.pathOf(field, array -> array.number() == field.number() ? ownIndex : "*"));
        return row;
    }

    private List<Map<Column, String>> ofValue() {
        if (field.checksum().isPresent() || field.kind().isOfBytes()) {
            return List.of(flip(0));
        }
        if (field.length().isPresent()) {
            return List.of(row(FaultClass.SS, Map.of(Column.DELTA, 1)));
        }
        if (field.role() == Role.COUNTER && layout.wayTo(field).stream().noneMatch(LayoutField::isArray)) {
            return List.of(
                    row(FaultClass.HV, Map.of(Column.VALUE, 2)),
                    row(FaultClass.SS, Map.of(Column.DELTA, 1, Column.OCCURRENCE, "2..")));
        }
        if (!field.meaning().flags().isEmpty()) {
            return field.meaning().flags().keySet().stream()
                    .map(flag -> flip(flag.getLowestSetBit()))
                    .toList();
        }
        return field.value().isReal()
                ? ValueFaults.ofReal(field.value(), field.meaning())
                : ValueFaults.ofInteger(field.value(), field.meaning());
    }

    /** The smallest changes of size that every length around the field can tell. */
    private List<Integer> resizings() {
        boolean wholeBytes = field.isGroup() || field.value().bits() % Byte.SIZE == 0;
        if (!field.isArray() || field.count() instanceof Count.Fixed || !wholeBytes) {
            return List.of();
        }
        int step = 1;
        List<LayoutField> sizes = new ArrayList<>(layout.lengthsAround(field));
        int bytes = field.value().bits() / Byte.SIZE;
        for (LayoutField length : sizes) {
            int unit = length.length().orElseThrow().scaling().step();
            step = leastMultiple(step, field.isGroup() ? 1 : leastMultiple(unit, bytes) / bytes);
        }
        if (field.count() instanceof Count.FromField(int counter, Scaling scaling)) {
            step = leastMultiple(step, scaling.step());
            sizes.add(layout.field(counter));
            if (countsAnotherArray(counter)) {
                return List.of();
            }
        }
        boolean pinned = sizes.stream()
                .map(size -> size.match().terms())
                .anyMatch(terms -> terms.size() == 1
                        && terms.getFirst().guard().lowest()
                                == terms.getFirst().guard().highest());
        return pinned || step > Lowering.LARGEST_RESIZE ? List.of() : List.of(-step, step);
    }

    private boolean countsAnotherArray(int counter) {
        return layout.arrayAround(layout.field(counter)) != layout.arrayAround(field)
                || layout.fields().stream()
                        .anyMatch(other -> other.number() != field.number()
                                && other.count() instanceof Count.FromField from
                                && from.field() == counter
                                && other.presence()
                                        .and(field.presence())
                                        .filter(Condition::neverHolds)
                                        .isEmpty());
    }

    private static int leastMultiple(int one, int other) {
        long multiple = (long) one
                * other
                / BigInteger.valueOf(one).gcd(BigInteger.valueOf(other)).intValue();
        return (int) Math.min(multiple, Integer.MAX_VALUE);
    }

    private static Map<Column, String> flip(int bit) {
        return row(FaultClass.BF, Map.of(Column.MIN, bit, Column.MAX, bit, Column.STATE, -1, Column.VALUE, 1));
    }

    static Map<Column, String> row(FaultClass fault, Map<Column, Object> parameters) {
        Map<Column, String> row = new EnumMap<>(Column.class);
        row.put(Column.FAULT_CLASS, fault.name());
        parameters.forEach((column, value) ->
                row.put(column, value instanceof BigDecimal number ? Numeral.plain(number) : value.toString()));
        return row;
    }
}
