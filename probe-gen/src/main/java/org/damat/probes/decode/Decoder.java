package org.damat.probes.decode;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutField;
import org.damat.probes.jvm.runtime.LayoutRow;
import org.damat.probes.jvm.runtime.MessageParser;
import org.damat.probes.jvm.runtime.RowWords;
import org.damat.probes.jvm.runtime.TermRow;
import org.damat.probes.tables.LayoutTables;

/** Parses messages by one layout, exactly as a probe does. */
public final class Decoder {
    private final Layout layout;
    private final LayoutRow row;

    public Decoder(Layout layout) {
        LayoutTables tables = new LayoutTables(new ArrayList<>());
        int number = tables.numberOf(layout);
        RowWords words = new RowWords(tables.inWords());
        this.layout = layout;
        this.row = LayoutRow.all(words, TermRow.all(words)).get(number);
    }

    /** {@code identifier} is what a shared probe would be given beside the message. */
    public Decoded decode(byte[] message, OptionalLong identifier) {
        MessageParser parser = new MessageParser(row, message, identifier.orElse(-1));
        List<Decoded.Value> values = new ArrayList<>();
        Map<Integer, Integer> latest = new HashMap<>();
        IntConsumer noteSums = array -> parser.fields.sumsWithin(array).forEach((step, sum) -> {
            int at = requireNonNull(latest.get(step));
            Decoded.Value value = values.get(at);
            values.set(
                    at,
                    new Decoded.Value(
                            value.field(), value.path(), value.start(), value.elements(), OptionalLong.of(sum)));
        });
        parser.afterElement = noteSums;
        parser.afterStep = step -> {
            latest.put(step, values.size());
            values.add(value(parser, layout.field(step)));
        };
        MessageParser.Status status = parser.parse();
        if (status != MessageParser.Status.PARSED && status != MessageParser.Status.SIGNED) {
            return new Decoded(layout, status, values, Optional.of(stop(parser, status)));
        }
        noteSums.accept(Count.NONE);
        return new Decoded(layout, status, values, Optional.empty());
    }

    private Decoded.Value value(MessageParser parser, LayoutField field) {
        int step = field.number();
        List<Long> elements = IntStream.range(0, parser.fields.count(step))
                .mapToObj(element -> parser.fields.value(step, element))
                .toList();
        return new Decoded.Value(field, path(parser, field), parser.fields.start(step), elements, OptionalLong.empty());
    }

    private String path(MessageParser parser, LayoutField field) {
        PrimitiveIterator.OfInt indexes = Arrays.stream(parser.indexes).iterator();
        return layout.pathOf(
                field, array -> array.number() == field.number() ? "" : Integer.toString(indexes.nextInt()));
    }

    private Decoded.Stop stop(MessageParser parser, MessageParser.Status status) {
        if (parser.stopped() == layout.fields().size()) {
            return new Decoded.Stop(Optional.empty(), "", parser.cursor(), OptionalLong.empty());
        }
        LayoutField field = layout.field(parser.stopped());
        boolean wasRead =
                status == MessageParser.Status.OF_ANOTHER_LAYOUT || status == MessageParser.Status.WRONG_LENGTH;
        return new Decoded.Stop(
                Optional.of(field),
                path(parser, field),
                parser.fields.start(field.number()),
                wasRead ? OptionalLong.of(parser.fields.value(field.number(), 0)) : OptionalLong.empty());
    }
}
