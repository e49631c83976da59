package org.damat.probes.jvm.runtime;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which mutants would apply. It runs the same code as mutating does, for all mutants, and throws the result
 * away.
 */
final class Observer {
    private final Rows rows;
    private final MappedRecord record;
    private final long seed;

    Observer(Rows rows, MappedRecord record, long seed) {
        this.rows = rows;
        this.record = record;
        this.seed = seed;
    }

    synchronized void untouched(ByteBuffer message, boolean signed) {
        record.untouched(message, signed);
    }

    /** The parser is there if the model has a layout. */
    synchronized void observe(int model, ByteBuffer message, @Nullable MessageParser parser, boolean delivers) {
        record.message(model, message);
        for (int number = rows.models.get(model).firstItem; number < rows.models.get(model).endItem; number++) {
            if (rows.items.get(number).field.named) {
                observeNamed(number, Objects.requireNonNull(parser), delivers);
            } else {
                observePlaced(number, message, parser == null ? null : parser.fields, delivers);
            }
        }
    }

    private void noteSelection(int number, long digest) {
        int context = rows.items.size() + number;
        if (rows.items.get(number).selective) {
            record.value(context, digest + record.valuesSoFar(context));
        }
    }

    /** Asks of each mutant on the item that is not known to apply yet. */
    private void tryMutants(int number, Predicate<MutantRow> wouldApply) {
        for (int id = rows.items.get(number).firstMutant; id >= 0; id = rows.mutants.get(id).nextOnItem) {
            if (!record.isKnownToApply(id) && wouldApply.test(rows.mutants.get(id))) {
                record.wouldApply(id);
            }
        }
    }

    private void observePlaced(int number, ByteBuffer message, @Nullable ParsedFields fields, boolean delivers) {
        FieldRow field = rows.items.get(number).field;
        long[] digest = {0};
        boolean met = TermRow.areMet(
                rows.items.get(number).terms, message, fields, rank -> digest[0] = digest[0] * 31 + rank);
        noteSelection(number, digest[0]);
        if (!met) {
            return;
        }
        int at = field.find(message);
        long raw = at < 0 ? 0 : field.read(message, at);
        if (at >= 0) {
            record.value(number, field.rank(raw));
        }
        tryMutants(number, mutant -> {
            boolean due = mutant.occurs(seed) && at >= 0;
            return field.span == 0
                    ? delivers && mutant.wouldChange(message, due)
                    : due && mutant.mutated(field, raw, 0) != raw;
        });
    }

    private void observeNamed(int number, MessageParser parser, boolean delivers) {
        Rows.Item item = rows.items.get(number);
        FieldEdit reading = new FieldEdit(parser, item, rows.mutants.get(item.firstMutant), seed, false);
        reading.visitTargets(value -> record.value(number, item.field.rank(value)));
        noteSelection(number, reading.digest);
        if (!reading.found) {
            return;
        }
        tryMutants(number, mutant -> {
            if (mutant.is("RESIZE")) {
                MessageParser copy =
                        new MessageParser(parser.fields.layout, parser.fields.bytes.clone(), parser.fields.identifier);
                copy.parse();
                return new FieldEdit(copy, item, mutant, seed, null).apply(delivers);
            }
            FieldEdit edit = new FieldEdit(parser, item, mutant, seed, null);
            edit.tryOut();
            return edit.changed || (edit.resizes && delivers);
        });
    }
}
