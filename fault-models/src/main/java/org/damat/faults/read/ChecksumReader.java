package org.damat.faults.read;

import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Column;
import org.damat.faults.rule.Algorithm;
import org.damat.faults.rule.Checksum;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;
import org.damat.faults.table.Cells;
import org.damat.faults.wording.Text;

/** Reads a row whose FaultClass is CHECKSUM. */
final class ChecksumReader {
    static final String CLASS = "CHECKSUM";

    private ChecksumReader() {}

    static boolean isChecksum(Cells<Column> cells) {
        return cells.text(Column.FAULT_CLASS).equalsIgnoreCase(CLASS);
    }

    static Checksum read(Cells<Column> cells, ModelDraft model) {
        if (model.layout().isPresent()) {
            throw cells.refusal(
                    Column.FAULT_CLASS, model.name() + " has a layout", "Make the checksum a field of that layout");
        }
        if (model.element().bits() != Byte.SIZE) {
            throw cells.refusal(
                    Column.FAULT_CLASS, "a checksum needs a buffer of bytes", "Probe the message where it is bytes");
        }
        Algorithm algorithm = cells.word(Column.TYPE, List.of(Algorithm.values()), Algorithm::title);
        int bytes = algorithm.bits() / Byte.SIZE;
        Place place = new FieldReader(cells, model, new EnumMap<>(Column.class)).place(bytes);
        if (place.span() != bytes) {
            throw cells.refusal(
                    Column.SPAN, algorithm.title() + " has " + Text.count(bytes, "byte"), "Use Span " + bytes);
        }
        int from = cells.whole(Column.MIN, -BufferLayout.MAX_INDEX, BufferLayout.MAX_INDEX);
        int to = cells.whole(Column.MAX, -BufferLayout.MAX_INDEX, BufferLayout.MAX_INDEX);
        if (from > to && (from < 0) == (to < 0)) {
            throw cells.refusal(Column.MIN, from + " is after Max, " + to, "Swap them");
        }
        Stream.of(Column.BIT_OFFSET, Column.BIT_WIDTH, Column.OCCURRENCE)
                .forEach(column -> cells.forbid(column, "a checksum has no use for it"));
        Field field = new Field(place, 0, algorithm.bits(), Field.Encoding.UNSIGNED);
        Condition when = new WhenReader(cells, model, Optional.of(field)).condition();
        return new Checksum(algorithm, field, model.index(from), model.index(to), when);
    }
}
