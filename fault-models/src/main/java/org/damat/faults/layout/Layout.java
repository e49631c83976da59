package org.damat.faults.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.commons.codec.digest.MurmurHash3;
import org.damat.faults.rule.FieldPath;
import org.jspecify.annotations.Nullable;

/** One kind of message: its fields in wire order, those of nested layouts included. */
public final class Layout {
    /** Arrays of layouts may lie so deep within each other. */
    public static final int DEEPEST_ARRAYS = 4;

    private final String name;
    private final List<LayoutField> fields;
    private final Map<String, LayoutField> byPath;
    private final List<LayoutField> lengths;
    private @Nullable String digest;

    public Layout(String name, List<LayoutField> fields) {
        this.name = name;
        this.fields = List.copyOf(fields);
        this.byPath = fields.stream().collect(toMap(LayoutField::path, field -> field));
        this.lengths =
                fields.stream().filter(field -> field.length().isPresent()).toList();
    }

    public String name() {
        return name;
    }

    public List<LayoutField> fields() {
        return fields;
    }

    public LayoutField field(int number) {
        return fields.get(number);
    }

    public Optional<LayoutField> find(String path) {
        return Optional.ofNullable(byPath.get(path));
    }

    /** The fields that hold it, outermost first, and then itself. */
    public List<LayoutField> wayTo(LayoutField field) {
        List<LayoutField> way = new ArrayList<>();
        for (int at = field.number(); at != Count.NONE; at = field(at).parent()) {
            way.addFirst(field(at));
        }
        return way;
    }

    /** The number of the innermost array of layouts that holds the field, or {@link Count#NONE}. */
    public int arrayAround(LayoutField field) {
        int at = field.parent();
        while (at != Count.NONE && !field(at).isArray()) {
            at = field(at).parent();
        }
        return at;
    }

    /** Its path with that index for each array on the way, its own included. An empty index is left out. */
    public String pathOf(LayoutField field, Function<LayoutField, String> index) {
        StringBuilder path = new StringBuilder();
        int spelt = 0;
        for (LayoutField step : wayTo(field)) {
            path.append(step.path().substring(spelt));
            spelt = step.path().length();
            String element = step.isArray() ? index.apply(step) : "";
            path.append(element.isEmpty() ? "" : "[" + element + "]");
        }
        return path.toString();
    }

    public boolean covers(Measure measure, LayoutField field) {
        return field.number() >= measure.first() && field.number() < endOf(measure);
    }

    /** The number of the first field after the range. */
    public int endOf(Measure measure) {
        return field(measure.last()).end();
    }

    /** The lengths whose range holds the field. */
    public List<LayoutField> lengthsAround(LayoutField field) {
        return lengths.stream()
                .filter(length -> covers(length.length().orElseThrow(), field))
                .toList();
    }

    /** Whether the field may lie in the zeros that a sender cuts off. */
    public boolean mayBeCut(LayoutField field) {
        return lengthsAround(field).stream().anyMatch(length -> length.role() == Role.ZEROS_CUT);
    }

    /** Whether a fault of that target may change the message's size. */
    public boolean mayResize(FieldPath target) {
        LayoutField field = field(target.field());
        return target.isWholeArray() || field.kind() == FieldKind.VARINT || mayBeCut(field);
    }

    /** The bytes that every message has, if that is always the same. */
    public OptionalLong fixedBytes() {
        Map<Integer, Long> starts = fixedStarts();
        long end = 0;
        for (LayoutField field : fields) {
            if (field.parent() != Count.NONE || field.kind() == FieldKind.IDENTIFIER) {
                continue;
            }
            boolean always = field.presence().terms().isEmpty() || field.position() != Count.NONE;
            if (!always || field.fixedBits().isEmpty() || mayBeCut(field) || !starts.containsKey(field.number())) {
                return OptionalLong.empty();
            }
            end = Math.max(end, starts.get(field.number()) + field.fixedBits().getAsLong());
        }
        return OptionalLong.of(Math.ceilDiv(end, Byte.SIZE));
    }

    public boolean takesAnIdentifier() {
        return fields.stream().anyMatch(field -> field.kind() == FieldKind.IDENTIFIER);
    }

    /** Where fields are placed by position, a message may have a gap at its end, as it may between them. */
    public boolean allowsBytesAfterItsEnd() {
        return fields.stream()
                .anyMatch(field -> field.parent() == Count.NONE
                        && (field.position() != Count.NONE || field.kind() == FieldKind.IDENTIFIER));
    }

    /** Whether the end of a message can be told from its own bytes, as a stream requires. */
    public boolean tellsItsLength() {
        return fields.stream()
                .noneMatch(field -> field.count() instanceof Count.Rest rest && rest.length() == Count.NONE);
    }

    /** The length that lets a reader pass over a message without understanding it: only fixed fields follow its range. */
    public Optional<LayoutField> overallLength() {
        return lengths.stream()
                .filter(length -> wayTo(length).stream()
                        .allMatch(step -> step.presence().terms().isEmpty() && step.count() instanceof Count.One))
                .filter(length -> fields.subList(endOf(length.length().orElseThrow()), fields.size()).stream()
                        .allMatch(after -> after.fixedBits().isPresent()))
                .findFirst();
    }

    /** Where each field that begins at the same bit of every message does so, by its number. */
    public Map<Integer, Long> fixedStarts() {
        Map<Integer, Long> starts = new HashMap<>();
        noteFixedStarts(0, fields.size(), 0, starts);
        return starts;
    }

    private void noteFixedStarts(int first, int end, long base, Map<Integer, Long> starts) {
        long next = base;
        boolean known = true;
        for (int at = first; at < end; at = field(at).end()) {
            LayoutField field = field(at);
            if (field.kind() == FieldKind.IDENTIFIER || (!known && field.position() == Count.NONE)) {
                continue;
            }
            long start = field.position() == Count.NONE ? next : base + field.position();
            starts.put(at, start);
            if (field.isGroup() && !field.isArray()) {
                noteFixedStarts(at + 1, field.end(), start, starts);
            }
            known &= field.fixedBits().isPresent() && field.presence().terms().isEmpty() && !mayBeCut(field);
            next = Math.max(next, start + field.fixedBits().orElse(0));
        }
    }

    /** Equal for two layouts exactly when probes treat their messages alike. */
    public synchronized String digest() {
        if (digest == null) {
            String all = fields.stream().map(LayoutField::behaviour).collect(joining("\n"));
            digest = Long.toHexString(MurmurHash3.hash128x64(all.getBytes(UTF_8))[0]);
        }
        return digest;
    }
}
