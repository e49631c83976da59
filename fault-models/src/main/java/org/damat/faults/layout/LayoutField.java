package org.damat.faults.layout;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Field;

/**
 * One field of a layout. Fields are numbered in wire order, and those of a nested layout follow the field that holds it.
 *
 * @param path its name after those of the fields that hold it, with no index
 * @param parent the number of the field that holds it, or {@link Count#NONE}
 * @param end the number of the first field that is not within it
 * @param value how one element's bits stand for a number; its place names this field
 * @param position in bits from the start of the layout that lists it, or {@link Count#NONE} for after the others
 * @param fixedBits what it takes when it is present, if that is always the same
 */
public record LayoutField(
        int line,
        String path,
        FieldKind kind,
        int parent,
        int end,
        Field value,
        boolean littleEndian,
        int position,
        Count count,
        OptionalLong fixedBits,
        Condition presence,
        Condition match,
        Optional<Measure> measure,
        Role role,
        ValueMeaning meaning) {

    public int number() {
        return value.place().index();
    }

    public boolean isArray() {
        return !(count instanceof Count.One) && !(count instanceof Count.Rest rest && rest.optional());
    }

    public boolean isGroup() {
        return kind == FieldKind.GROUP;
    }

    public boolean hasMatch() {
        return !match.terms().isEmpty();
    }

    public Optional<Measure.Length> length() {
        return measure.filter(Measure.Length.class::isInstance).map(Measure.Length.class::cast);
    }

    public Optional<Measure.Sum> checksum() {
        return measure.filter(Measure.Sum.class::isInstance).map(Measure.Sum.class::cast);
    }

    public LayoutField with(Count other) {
        return new LayoutField(
                line,
                path,
                kind,
                parent,
                end,
                value,
                littleEndian,
                position,
                other,
                fixedBits,
                presence,
                match,
                measure,
                role,
                meaning);
    }

    /** All about it that bears on what a probe does. */
    String behaviour() {
        return List.of(path, kind, end, value, littleEndian, position, count, presence, match, measure, role)
                .toString();
    }
}
