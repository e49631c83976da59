package org.damat.reports.html;

import org.damat.faults.model.Column;
import org.damat.faults.model.Definition;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;

/** Where a field is drawn in its message, in bits from the start. The page needs only their order and distances. */
record MessageMap(long start, long end) {
    /** Fields that count from the end are drawn after a gap, beyond any other. */
    private static final long END_OF_MESSAGE = 1L << 31;

    /** A fault of the whole message has no extent, and is drawn across all. */
    static MessageMap of(Definition row, FaultTable table, FaultModel model) {
        Field field = row.field();
        Place place = field.place();
        if (place.span() == 0) {
            return new MessageMap(0, 0);
        }
        int padding = model.takesAStruct() ? 0 : table.layout().padding();
        long first =
                (place.index() < 0 ? END_OF_MESSAGE + place.index() : place.index() - padding) * place.elementBits();
        long itemBits = (long) place.span() * place.elementBits();
        boolean part =
                row.word(Column.BIT_OFFSET).or(() -> row.word(Column.BIT_WIDTH)).isPresent();
        long start = first + (place.littleEndian() ? field.shift() : itemBits - field.shift() - field.bits());
        return part ? new MessageMap(start, start + field.bits()) : new MessageMap(first, first + itemBits);
    }
}
