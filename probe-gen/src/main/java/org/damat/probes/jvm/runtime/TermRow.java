package org.damat.probes.jvm.runtime;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One comparison of a condition. */
public final class TermRow {
    private final FieldRow field;
    private final long mask;
    private final long lowest;
    private final long highest;
    private final boolean negated;
    private final boolean opensAlternative;

    TermRow(RowWords row) {
        field = new FieldRow(row);
        mask = row.wide();
        lowest = row.wide();
        highest = row.wide();
        negated = row.flag();
        opensAlternative = row.flag();
    }

    public static List<TermRow> all(RowWords words) {
        return words.table(() -> new TermRow(words));
    }

    /** Stops at the first term that decides. {@code read} hears each rank that was looked at. */
    static boolean areMet(List<TermRow> terms, ByteBuffer message, @Nullable ParsedFields fields, LongConsumer read) {
        boolean holds = true;
        for (TermRow term : terms) {
            if (term.opensAlternative && holds) {
                return true;
            }
            if (term.opensAlternative || holds) {
                OptionalLong rank = term.rank(message, fields);
                rank.ifPresent(read);
                holds = rank.isPresent()
                        && FieldRow.isBetween(rank.getAsLong(), term.lowest, term.highest) != term.negated;
            }
        }
        return holds;
    }

    static boolean areMet(List<TermRow> terms, ByteBuffer message, @Nullable ParsedFields fields) {
        return terms.isEmpty() || areMet(terms, message, fields, rank -> {});
    }

    /** Empty if the message lacks the field. */
    private OptionalLong rank(ByteBuffer message, @Nullable ParsedFields fields) {
        if (field.named) {
            return Objects.requireNonNull(fields).rank(field, mask);
        }
        int at = field.find(message);
        if (at < 0) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(field.span == 0 ? message.limit() : field.rank(field.read(message, at) & mask));
    }
}
