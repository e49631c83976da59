package org.damat.probes.jvm.runtime;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The probe: it observes every model, mutates one, or does nothing. */
final class Interpreter {
    private static final int UNMUTATED = -2;
    private static final long NO_IDENTIFIER = -1;

    final Notes notes;
    private final Rows rows;
    private final @Nullable StackedFaults faults;
    private final @Nullable MappedRecord record;
    private final @Nullable MutantRow active;

    /** Whether the probes take the path of {@code active} but change no byte; see the C runtime's null-mutant.h. */
    private final boolean isNullMutant;

    private final int activeModel;
    private final @Nullable Observer observer;
    private final long seed;
    private @Nullable ByteBuffer previous;
    private long messages;

    Interpreter(long table, long build, Supplier<String> words, Map<String, String> environment) {
        String path = environment.get("DAMAT_RECORD");
        long chosen = setting(environment.get("DAMAT_MUTANT"), UNMUTATED);
        seed = Draws.mix(setting(environment.get("DAMAT_SEED"), 0));
        rows = new Rows(new RowWords(path == null && chosen < 0 ? Rows.EMPTY : words.get()));
        int selector = chosen >= 0 && chosen < 2L * rows.mutants.size() ? (int) chosen : UNMUTATED;
        isNullMutant = selector >= rows.mutants.size();
        int mutant = isNullMutant ? selector - rows.mutants.size() : selector;
        RecordLayout layout = new RecordLayout(rows.models.size(), rows.mutants.size(), rows.items.size());
        record = path == null ? null : MappedRecord.signIn(path, layout, table, build, selector);
        active = mutant < 0 || rows.mutants.get(mutant).is("NOTHING") ? null : rows.mutants.get(mutant);
        notes = new Notes(environment.get("DAMAT_NOTES"));
        String stacked = environment.get("DAMAT_FAULTS");
        faults = stacked == null || record == null ? null : new StackedFaults(stacked, rows, notes);
        if (faults != null) {
            notes.watchForCrashes();
        }
        activeModel = faults != null ? faults.model : active == null ? -1 : rows.items.get(active.item).model;
        observer = mutant < 0 && record != null && faults == null ? new Observer(rows, record, seed) : null;
    }

    private static long setting(@Nullable String text, long otherwise) {
        return text != null && text.matches("\\d{1,19}") ? Long.parseUnsignedLong(text) : otherwise;
    }

    /** A probe's number is that of its model or, if it is shared, one after those. */
    boolean concerns(int probe) {
        boolean isShared = probe >= rows.models.size() && probe < rows.probes.size();
        return observer != null
                || probe == activeModel
                || (isShared && rows.probes.get(probe).models.contains(activeModel));
    }

    void mutate(int model, byte @Nullable [] array, int offset, int length) {
        // The -1 of a read at the end of a stream is no message.
        if (concerns(model) && array != null && length >= 0) {
            if (offset < 0 || length > array.length - offset) {
                throw failure(new IndexOutOfBoundsException("A probe was given " + length + " bytes from " + offset
                        + " of an array of " + array.length + "."));
            }
            mutate(model, ByteBuffer.wrap(array, offset, length));
        }
    }

    void mutate(int model, @Nullable ByteBuffer buffer) {
        mutate(model, NO_IDENTIFIER, buffer);
    }

    void mutate(int model, long identifier, @Nullable ByteBuffer buffer) {
        if (concerns(model) && buffer != null) {
            if (buffer.isReadOnly()) {
                throw readOnlyFailure();
            }
            visit(model, identifier, buffer.slice(), false);
        }
    }

    /** Thrown in the baseline too, so that it is fixed before any mutant runs. */
    RuntimeException readOnlyFailure() {
        return failure(
                new IllegalArgumentException("A probe cannot change a read-only buffer. Use deliver_FM_, or a copy."));
    }

    /** The record tells of it, so that it does not pass for a kill. */
    RuntimeException failure(RuntimeException thrown) {
        if (record != null) {
            record.failure();
        }
        return thrown;
    }

    List<byte[]> deliverArrays(int model, byte[] message) {
        return deliverArrays(model, NO_IDENTIFIER, message);
    }

    List<byte[]> deliverArrays(int model, long identifier, byte[] message) {
        if (!concerns(model)) {
            return List.of(message);
        }
        return visit(model, identifier, ByteBuffer.wrap(message.clone()), true).stream()
                .map(Interpreter::bytesOf)
                .collect(Collectors.toList());
    }

    /** Works on a copy, so the message may be read-only. */
    List<ByteBuffer> deliver(int model, ByteBuffer buffer) {
        if (!concerns(model)) {
            return List.of(buffer.duplicate().order(buffer.order()));
        }
        return deliverArrays(model, bytesOf(buffer)).stream()
                .map(out -> ByteBuffer.wrap(out).order(buffer.order()))
                .collect(Collectors.toList());
    }

    static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    /** {@code delivers} if the caller acts on the result, and so can carry out a fault of the whole message. */
    private List<ByteBuffer> visit(int probe, long identifier, ByteBuffer message, boolean delivers) {
        if (rows.probes.isEmpty() || rows.probes.get(probe).models.isEmpty()) {
            return visitModel(probe, message, null, delivers);
        }
        byte[] bytes = bytesOf(message);
        List<ByteBuffer> delivered = List.of(message);
        Set<MessageParser.Status> statuses = EnumSet.noneOf(MessageParser.Status.class);
        for (int model : rows.probes.get(probe).modelsFor(bytes, identifier)) {
            if (observer != null || model == activeModel) {
                MessageParser parser =
                        new MessageParser(rows.layoutOfModel.get(model).orElseThrow(), bytes, identifier);
                MessageParser.Status status = parser.parse();
                statuses.add(status);
                delivered = status == MessageParser.Status.PARSED
                        ? visitModel(model, message, parser, delivers)
                        : delivered;
            }
        }
        if (observer != null && !statuses.contains(MessageParser.Status.PARSED)) {
            observer.untouched(message, statuses.contains(MessageParser.Status.SIGNED));
        }
        return delivered;
    }

    /** The parser has a copy of the message, and is there if the model has a layout. */
    private List<ByteBuffer> visitModel(
            int model, ByteBuffer message, @Nullable MessageParser parser, boolean delivers) {
        if (faults != null) {
            return fuzz(faults, message, parser, delivers);
        }
        if (active == null) {
            Objects.requireNonNull(observer).observe(model, message, parser, delivers);
            return List.of(message);
        }
        Rows.Item item = rows.items.get(active.item);
        if (item.field.named) {
            return List.of(changeFields(active, message, Objects.requireNonNull(parser), delivers));
        }
        boolean due;
        synchronized (this) {
            int at = item.field.find(message);
            boolean met = TermRow.areMet(item.terms, message, parser == null ? null : parser.fields);
            if (record != null) {
                record.call(met && at < 0);
            }
            if (!met) {
                return List.of(message);
            }
            due = active.occurs(seed);
            if (due && at >= 0 && item.field.span > 0) {
                change(active, message, at);
            }
        }
        return delivers && item.field.span == 0 ? carryOut(active, message, due) : List.of(message);
    }

    private synchronized List<ByteBuffer> fuzz(
            StackedFaults stacked, ByteBuffer probed, @Nullable MessageParser parser, boolean delivers) {
        boolean due = stacked.isDue();
        MutantRow whole = delivers && parser != null
                ? stacked.ofWholeMessage(probed, parser.fields).orElse(null)
                : null;
        ByteBuffer message = due ? stacked.appliedTo(probed, parser, delivers) : probed;
        whole = delivers && parser == null
                ? stacked.ofWholeMessage(message, null).orElse(null)
                : whole;
        return whole == null ? List.of(message) : carryOut(whole, message, due);
    }

    /** Changes the message in place if its size stays, and otherwise returns another. */
    private synchronized ByteBuffer changeFields(
            MutantRow mutant, ByteBuffer message, MessageParser parser, boolean delivers) {
        FieldEdit edit = new FieldEdit(parser, rows.items.get(mutant.item), mutant, seed, null);
        boolean changed = edit.apply(delivers);
        if (record != null) {
            record.call(edit.met && !edit.found);
        }
        if (!changed) {
            return message;
        }
        ByteBuffer result = isNullMutant ? message : parser.fields.inPlaceOf(message);
        applied(edit.before, edit.after);
        return result;
    }

    private void change(MutantRow mutant, ByteBuffer message, int at) {
        Rows.Item item = rows.items.get(mutant.item);
        long before = item.field.read(message, at);
        long after = mutant.mutated(item.field, before, seed);
        if (after != before) {
            List<ChecksumRow> right =
                    ChecksumRow.rightOnes(rows.models.get(item.model).checksums, message, at, item.field.span);
            item.field.toggle(message, at, isNullMutant ? 0 : before ^ after);
            ChecksumRow.repair(right, message);
            applied(before, after);
        }
    }

    private synchronized List<ByteBuffer> reordered(ByteBuffer message, boolean due) {
        ByteBuffer postponed = previous;
        previous = postponed == null && due ? message : null;
        if (previous != null) {
            applied(1, 2);
            return List.of();
        }
        return postponed == null ? List.of(message) : List.of(message, postponed);
    }

    private synchronized ByteBuffer exchanged(ByteBuffer message, boolean due) {
        ByteBuffer earlier = previous;
        previous = message;
        messages++;
        if (!due || earlier == null || earlier.equals(message)) {
            return message;
        }
        applied(messages, messages - 1);
        return earlier;
    }

    private List<ByteBuffer> carryOut(MutantRow fault, ByteBuffer message, boolean due) {
        if (isNullMutant) {
            applied(0, due ? 1 : 0);
            return List.of(message);
        }
        if (fault.is("REPLAY") || fault.is("REORDER")) {
            return fault.is("REPLAY") ? List.of(exchanged(message, due)) : reordered(message, due);
        }
        if (!due) {
            return List.of(message);
        }
        if (fault.is("EXTEND")) {
            applied(message.limit(), message.limit() + fault.first);
            return List.of(ByteBuffer.wrap(Arrays.copyOf(bytesOf(message), message.limit() + (int) fault.first)));
        }
        if (fault.is("COPIES")) {
            applied(1, fault.first);
            return Collections.nCopies((int) fault.first, message);
        }
        if (fault.is("CUT")) {
            int left = (int) Math.max(0, message.limit() - fault.first);
            applied(message.limit(), left);
            return List.of(message.limit(left));
        }
        applied(0, fault.first);
        try {
            Thread.sleep(fault.first);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        return List.of(message);
    }

    private synchronized void applied(long before, long after) {
        if (record != null && before != after) {
            record.change(before, after);
        }
    }
}
