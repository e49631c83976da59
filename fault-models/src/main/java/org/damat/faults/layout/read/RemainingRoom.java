package org.damat.faults.layout.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problems;
import org.damat.faults.rule.Condition;

/** Works out where each field that takes "what is left" ends, and refuses one whose end is ambiguous. */
record RemainingRoom(Layout layout, List<FieldRow> rows) {
    Layout bounded() {
        Problems problems = new Problems();
        List<LayoutField> fields = new ArrayList<>();
        for (LayoutField field : layout.fields()) {
            problems.check(() ->
                    fields.add(field.count() instanceof Count.Rest rest ? field.with(bounded(field, rest)) : field));
        }
        problems.refuseIfAny();
        return new Layout(layout.name(), fields);
    }

    private Count bounded(LayoutField field, Count.Rest rest) {
        Optional<LayoutField> length = layout.lengthsAround(field).stream()
                .filter(around -> around.number() < field.number())
                .min(Comparator.comparingInt(this::endOfRange)
                        .thenComparing(LayoutField::number, Comparator.reverseOrder()));
        int array = layout.arrayAround(field);
        if (array != length.map(layout::arrayAround).orElse(Count.NONE)) {
            throw ambiguous(field, "the next element of " + layout.field(array).path());
        }
        int end = length.map(this::endOfRange).orElse(layout.fields().size());
        long bitsAfter = 0;
        for (int at = field.end(); at < end; ) {
            LayoutField after = layout.field(at);
            // A range may end inside a nested layout.
            boolean partly = after.end() > end;
            boolean always = after.presence().terms().isEmpty() || isPresentWith(after, field);
            if (always && !partly && after.fixedBits().isPresent()) {
                bitsAfter += after.fixedBits().getAsLong();
            } else if (!(always && partly) && !endsByItself(field) && !excludeEachOther(field, after)) {
                throw ambiguous(field, after.path());
            }
            at = always && partly ? at + 1 : after.end();
        }
        int bounded = (int) Math.min(bitsAfter, FieldRowReader.MOST_BITS);
        return new Count.Rest(rest.optional(), length.map(LayoutField::number).orElse(Count.NONE), bounded);
    }

    private int endOfRange(LayoutField length) {
        return layout.endOf(length.length().orElseThrow());
    }

    /** An array of layouts ends at the first element whose first field does not match. */
    private boolean endsByItself(LayoutField field) {
        return field.isGroup() && layout.field(field.number() + 1).hasMatch();
    }

    private boolean isPresentWith(LayoutField after, LayoutField field) {
        return layout.wayTo(field).stream().anyMatch(step -> step.presence().equals(after.presence()));
    }

    private boolean excludeEachOther(LayoutField field, LayoutField after) {
        return layout.wayTo(field).stream()
                .anyMatch(step -> step.presence()
                        .and(after.presence())
                        .filter(Condition::neverHolds)
                        .isPresent());
    }

    private BadInputException ambiguous(LayoutField field, String next) {
        return rows.get(field.number())
                .refusal(
                        LayoutColumn.COUNT,
                        "it is ambiguous where " + field.path() + " ends and " + next + " begins",
                        "Give it a Count, or name it in the Measures of an earlier field");
    }
}
