package org.damat.reports.wording;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.CharUtils;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.layout.ValueMeaning;
import org.damat.faults.wording.Text;
import org.damat.probes.decode.Decoded;

/** A decoded message in words: a row for each field, and what became of the parsing. */
public final class DecodedFields {
    public static final List<String> TITLES = List.of("Byte", "Bits", "Field", "Value");

    private static final int MOST_ELEMENTS = 48;

    private DecodedFields() {}

    public static List<List<String>> rows(Decoded message) {
        return message.values().stream().map(DecodedFields::row).toList();
    }

    private static List<String> row(Decoded.Value value) {
        LayoutField field = value.field();
        boolean isInTheMessage = field.kind() != FieldKind.IDENTIFIER;
        long bits = (long) field.value().bits() * value.elements().size();
        return List.of(
                isInTheMessage ? Long.toString(value.start() / Byte.SIZE) : "id",
                field.kind() == FieldKind.VARINT ? "varint" : Long.toString(bits),
                value.path(),
                shown(value));
    }

    private static String shown(Decoded.Value value) {
        LayoutField field = value.field();
        List<Long> first = value.elements().stream().limit(MOST_ELEMENTS).toList();
        String more = value.elements().size() > MOST_ELEMENTS ? " ..." : "";
        if (field.kind() == FieldKind.STRING) {
            return first.stream().map(DecodedFields::character).collect(joining("", "\"", "\"")) + more;
        }
        if (field.kind() == FieldKind.BYTES) {
            return first.stream().map("%02X"::formatted).collect(joining(" ")) + more;
        }
        if (value.rightSum().isPresent()) {
            long right = value.rightSum().getAsLong();
            return hex(first.getFirst())
                    + (value.isARightSum() ? " (right)" : " (wrong: it should be " + hex(right) + ")");
        }
        return first.stream().map(raw -> number(field, raw)).collect(joining(", ")) + more;
    }

    private static String character(long code) {
        return CharUtils.isAsciiPrintable((char) code) ? Character.toString((int) code) : "\\x%02X".formatted(code);
    }

    private static String hex(long raw) {
        return "0x%02X".formatted(raw);
    }

    private static String number(LayoutField field, long raw) {
        if (field.kind() == FieldKind.IDENTIFIER) {
            return hex(raw);
        }
        Optional<BigDecimal> sent = field.value().decode(raw);
        String number = field.value().format(raw);
        String shown = sent.flatMap(field.meaning()::inWords)
                .map(words -> ValueMeaning.beside(number, words))
                .orElse(number);
        boolean valid =
                sent.map(field.meaning()::allows).orElse(field.meaning().valid().isEmpty());
        return shown + (valid ? "" : " (not a valid value)");
    }

    /** A sentence, unless the message parses and probes act on it. */
    public static Optional<String> outcome(Decoded message, int length) {
        String why = switch (message.status()) {
            case PARSED -> "";
            case SIGNED -> "It is signed, so probes leave it alone";
            case OF_ANOTHER_LAYOUT ->
                stop(message) + "its value is " + read(message) + ", which does not meet its Match";
            case TOO_SHORT -> stop(message) + "the message has only " + Text.count(length, "byte");
            case TOO_LONG -> stop(message) + "the layout ends there, and the message has " + Text.count(length, "byte");
            case WRONG_LENGTH ->
                stop(message) + "its value is " + read(message) + ", which is not the length of what it measures";
            case MALFORMED -> stop(message) + "no field of its kind can begin there, or have that size";
        };
        return Optional.of(why).filter(text -> !text.isEmpty()).map(text -> text + ".");
    }

    private static String stop(Decoded message) {
        Decoded.Stop stop = message.stop().orElseThrow();
        return stop.field().isPresent()
                ? "It stops parsing at the field " + stop.path() + ", byte " + stop.start() / Byte.SIZE + ": "
                : "It stops parsing after its last field, at byte " + Math.ceilDiv(stop.start(), Byte.SIZE) + ": ";
    }

    private static String read(Decoded message) {
        Decoded.Stop stop = message.stop().orElseThrow();
        return stop.field().orElseThrow().value().format(stop.value().orElseThrow());
    }
}
