package org.damat.probes.jvm.runtime;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Applies one mutant to each of its targets in a parsed message. It is the C runtime's layout-edits.h. */
final class FieldEdit {
    boolean met;
    boolean found;
    boolean changed;

    /** Whether a change was given up halfway, so that the message must be thrown away. */
    boolean broken;

    /** Whether a target would change if the message could get another size. */
    boolean resizes;

    long before;
    long after;
    long digest;

    private final MessageParser parser;
    private final ParsedFields fields;
    private final MessageRepairs repairs;
    private final Rows.Item item;
    private final PathRow path;
    private final MutantRow mutant;
    private final long seed;
    private @Nullable Boolean due;
    private List<MeasureRow> right = List.of();
    private @Nullable List<MeasureRow> rightInElement;

    /** Unless {@code due} is given, the mutant's Occurrence decides when the first target meets the condition. */
    FieldEdit(MessageParser parser, Rows.Item item, MutantRow mutant, long seed, @Nullable Boolean due) {
        this.parser = parser;
        this.fields = parser.fields;
        this.repairs = new MessageRepairs(parser);
        this.item = item;
        this.path = fields.layout.paths.get(item.field.index);
        this.mutant = mutant;
        this.seed = seed;
        this.due = due;
    }

    /** Calls {@code act} with the value of each target that meets the condition and is present. */
    void visitTargets(LongConsumer act) {
        if (path.array < 0) {
            visitElement(act);
            return;
        }
        parser.afterElement = array -> {
            if (array == path.array) {
                visitElement(act);
            }
        };
        parser.cursor = 0;
        parser.steps(0, fields.starts.length);
        parser.afterElement = array -> {};
    }

    private void visitElement(LongConsumer act) {
        for (int depth = 0; depth < fields.step(path.step).depth; depth++) {
            if (path.indexes[depth] != PathRow.EVERY && path.indexes[depth] != parser.indexes[depth]) {
                return;
            }
        }
        rightInElement = null;
        int count = path.element == PathRow.EVERY ? Math.max(1, fields.counts[path.step]) : 1;
        for (int element = 0; element < count && !broken; element++) {
            fields.element = element;
            if (fields.meets(item.terms, rank -> digest = digest * 31 + rank)) {
                OptionalLong value = fields.read(path);
                met = true;
                found |= value.isPresent();
                value.ifPresent(act);
            }
        }
        if (rightInElement != null && !broken) {
            repairs.repair(rightInElement);
        }
    }

    private long newValue(long value) {
        if (due == null) {
            due = mutant.occurs(seed);
        }
        return due ? mutant.mutated(item.field, value, seed) : value;
    }

    private boolean changesTheSize(long value) {
        return path.element == PathRow.WHOLE
                || (path.mayResize && repairs.growthFor(path.step, fields.elementOf(path), value) != 0);
    }

    /** Returns whether the message has changed and can be used. */
    boolean apply(boolean mayResize) {
        int shape = parser.shape;
        visitTargets(value -> change(value, mayResize));
        if (!changed || broken) {
            return false;
        }
        repairs.repair(right);
        if (path.element == PathRow.WHOLE) {
            // A count may also decide which fields follow, or be that of another array too.
            broken = parser.parse() != MessageParser.Status.PARSED
                    || (!fields.step(path.step).is("GROUP") && parser.shape != shape);
        }
        return !broken;
    }

    private void change(long value, boolean mayResize) {
        long next = newValue(value);
        if (next == value || (!mayResize && changesTheSize(next))) {
            return;
        }
        if (!changed) {
            right = repairs.rightSums(-1, path.step);
            before = value;
            after = next;
        }
        if (path.array >= 0 && rightInElement == null) {
            rightInElement = repairs.rightSums(path.array, path.step);
        }
        changed = true;
        broken = path.element == PathRow.WHOLE
                ? !repairs.resize(path.step, (int) next)
                : !repairs.write(path.step, fields.elementOf(path), next);
    }

    /** Changes nothing, but sets {@link #changed} and {@link #resizes} to what a value's mutant would do. */
    void tryOut() {
        visitTargets(value -> {
            long next = newValue(value);
            boolean grows = next != value && changesTheSize(next);
            StepRow step = fields.step(path.step);
            long start = fields.starts[path.step] + (long) fields.elementOf(path) * step.bits;
            // Another draw may fit where this one does not.
            boolean mayFit = (mutant.is("DRAW") || mutant.is("FLIP")) && (step.is("VARINT") || start < fields.cutEnd);
            changed |= next != value && (!grows || mayFit);
            resizes |= grows;
        });
    }
}
