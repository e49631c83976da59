package org.damat.faults.layout.read;

import java.util.List;
import java.util.Optional;
import org.damat.faults.condition.ValueRange;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.Role;
import org.damat.faults.layout.ValueMeaning;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.rule.ChecksumRule;
import org.damat.faults.rule.Field;
import org.damat.faults.table.Cells;

/**
 * What one row says by itself. The cells that name other fields are read later, where the row is used.
 *
 * @param nested the layout that is its Type
 * @param value how one element's bits stand for a number, with no place yet
 */
record FieldRow(
        Cells<LayoutColumn> cells,
        String name,
        FieldKind kind,
        Optional<String> nested,
        Optional<ChecksumRule> checksum,
        Field value,
        boolean littleEndian,
        int position,
        List<ValueRange> match,
        Role role,
        ValueMeaning meaning) {

    BadInputException refusal(LayoutColumn column, String what, String fix) {
        return cells.refusal(column, what, fix);
    }
}
