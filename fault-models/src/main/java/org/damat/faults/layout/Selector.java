package org.damat.faults.layout;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.damat.faults.rule.Guard;

/**
 * A field with a Match that lies at the same bits of every message, or of the identifier. It can be read without
 * parsing, so a shared probe finds a message's layout by one of these.
 */
public record Selector(boolean ofIdentifier, long start, int bits, boolean littleEndian) {
    /** Those of a layout that allow a single value, with its bits. */
    public static Map<Selector, Long> valuesIn(Layout layout) {
        Map<Integer, Long> starts = layout.fixedStarts();
        Map<Selector, Long> values = new LinkedHashMap<>();
        for (LayoutField field : layout.fields()) {
            boolean ofIdentifier = field.kind() == FieldKind.IDENTIFIER;
            boolean fixed = ofIdentifier || (field.kind() == FieldKind.NUMBER && starts.containsKey(field.number()));
            if (fixed && field.match().terms().size() == 1 && isAlwaysSent(layout, field)) {
                Guard guard = field.match().terms().getFirst().guard();
                long start = ofIdentifier ? field.position() : requireNonNull(starts.get(field.number()));
                if (guard.lowest() == guard.highest()) {
                    values.put(
                            new Selector(ofIdentifier, start, field.value().bits(), field.littleEndian()),
                            field.value().raw(guard.lowest()));
                }
            }
        }
        return values;
    }

    private static boolean isAlwaysSent(Layout layout, LayoutField field) {
        return !layout.mayBeCut(field)
                && layout.wayTo(field).stream()
                        .allMatch(step -> step.presence().terms().isEmpty() && step.count() instanceof Count.One);
    }
}
