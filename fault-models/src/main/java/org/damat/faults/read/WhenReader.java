package org.damat.faults.read;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.condition.ConditionReader;
import org.damat.faults.condition.Operand;
import org.damat.faults.condition.SourceCell;
import org.damat.faults.model.Column;
import org.damat.faults.model.ElementType;
import org.damat.faults.model.FaultModel;
import org.damat.faults.problem.Problem;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;
import org.damat.faults.table.Cells;

/**
 * Reads the When column.
 *
 * @param value the row's own field, if it has one
 */
record WhenReader(Cells<Column> cells, ModelDraft model, Optional<Field> value) {
    private static final Pattern ELEMENT = Pattern.compile("\\[(-?\\d{1,9})]");
    private static final String FORM =
            "Compare value, length, [i], [i] & mask or a member with a number, as in: [1] == 3 and length > 8";
    private static final String FORM_WITH_A_LAYOUT =
            "Compare a field, value or length with a number or a field, as in: qos in (1, 2) and length > 8";

    Condition condition() {
        if (!cells.has(Column.WHEN)) {
            return Condition.ALWAYS;
        }
        SourceCell cell = SourceCell.of(cells, Column.WHEN, model.layout().isPresent() ? FORM_WITH_A_LAYOUT : FORM);
        return ConditionReader.read(spelling(cells), cell, (name, mayBeDouble) -> operand(name, mayBeDouble, cell));
    }

    static String spelling(Cells<Column> cells) {
        return StringUtils.normalizeSpace(cells.text(Column.WHEN));
    }

    /** A member's type is not known. As a double, it compares rightly with any small number whatever it is. */
    private Operand operand(String name, boolean mayBeDouble, SourceCell cell) {
        Optional<PathReader> paths = model.layout().map(layout -> new PathReader(layout, cell));
        boolean isAField = model.layout().flatMap(layout -> layout.find(name)).isPresent();
        if (name.equalsIgnoreCase("value") && !isAField) {
            Field own = value.orElseThrow(() -> cell.refusal("this row has no data item, and so no value"));
            return paths.map(reader -> reader.operandOf(own)).orElse(Operand.of(own));
        }
        if (model.takesAStruct()) {
            FaultModel.Conversion conversion =
                    mayBeDouble ? FaultModel.Conversion.DOUBLE : FaultModel.Conversion.INTEGER;
            Place place = model.member(name, conversion, cells, Column.WHEN);
            Field member = new Field(place, 0, Long.SIZE, mayBeDouble ? Field.Encoding.REAL : Field.Encoding.SIGNED);
            return new Operand(member, value.equals(Optional.of(member)), Map.of());
        }
        if (name.equalsIgnoreCase("length") && !isAField) {
            return Operand.of(Field.OF_MESSAGE);
        }
        Matcher index = ELEMENT.matcher(name);
        if (!index.matches()) {
            return paths.orElseThrow(() -> cell.refusal(Problem.quote(name) + " is unknown in a model without members"))
                    .operand(name, value);
        }
        ElementType element = model.element();
        Place place = new Place(model.index(Integer.parseInt(index.group(1))), 1, element.bits(), false);
        return Operand.of(new Field(place, 0, element.bits(), element.encoding()));
    }
}
