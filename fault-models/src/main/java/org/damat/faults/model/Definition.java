package org.damat.faults.model;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.damat.faults.layout.ValueMeaning;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Occurrence;
import org.damat.faults.table.Numeral;
import org.damat.faults.table.RequirementIds;
import org.damat.faults.wording.Text;

/**
 * One readable row of the table.
 *
 * @param words the standard spelling of the cells that are not parameters; unused ones are absent
 * @param numbers the parameters, those that its fault class does not use included
 * @param values what the values of its field mean, if a layout says so
 */
public record Definition(
        int line,
        Map<Column, String> words,
        FaultClass faultClass,
        Field field,
        Map<Column, Numeral> numbers,
        Condition when,
        Occurrence occurrence,
        ValueMeaning values) {

    private static final List<Column> SUBJECT =
            List.of(Column.FAULT_MODEL, Column.DATA_ITEM, Column.SPAN, Column.TYPE, Column.FAULT_CLASS);
    private static final List<Column> REFINEMENTS = List.copyOf(EnumSet.range(Column.BYTE_ORDER, Column.OCCURRENCE));

    public String model() {
        return cell(Column.FAULT_MODEL);
    }

    public Numeral numeral(Column column) {
        return requireNonNull(numbers.get(column));
    }

    BigDecimal number(Column column) {
        return numeral(column).value();
    }

    /** Whether the row's Value is the item's bits, and not the number that they stand for. */
    boolean setsABitPattern() {
        return faultClass == FaultClass.IV
                && numeral(Column.VALUE).hex()
                && !numeral(Column.VALUE).text().startsWith("-0");
    }

    /** A number of the row, with what it means to people: "2 (ARMED)", "126 (12.6 V)". */
    String inWords(Numeral number) {
        boolean isBits = field.isReal() && setsABitPattern();
        return values.inWords(number.value())
                .filter(_ -> !isBits)
                .map(words -> ValueMeaning.beside(number.toString(), words))
                .orElse(number.toString());
    }

    public Optional<String> word(Column column) {
        return Optional.ofNullable(words.get(column));
    }

    public String cell(Column column) {
        return word(column).orElseGet(() -> Objects.toString(numbers.get(column), "NA"));
    }

    /** The ids of the requirements that the row names. */
    public List<String> requirements() {
        return word(Column.REQUIREMENT).map(RequirementIds::in).orElse(List.of());
    }

    /** What the row says, whatever its line, its name, its unused cells and the spelling of its numbers. */
    public String meaning() {
        StringJoiner meaning = new StringJoiner(",");
        SUBJECT.forEach(column -> meaning.add(cell(column)));
        faultClass.parameters().forEach(column -> meaning.add(Numeral.plain(number(column))));
        if (field.isReal() && setsABitPattern()) {
            meaning.add("bits");
        }
        REFINEMENTS.forEach(column -> word(column).ifPresent(word -> meaning.add(column.title() + "=" + word)));
        return meaning.toString();
    }

    /** The field with its model: {@code Send.priority} or, if it has no name, {@code Power[2]}. */
    public String itemName() {
        if (word(Column.NAME).or(() -> word(Column.MEMBER)).isPresent()
                || faultClass.isOfWholeMessage()
                || field.place().path() != null) {
            return model() + "." + label();
        }
        return model() + "[" + label() + "]";
    }

    /** The field within its model. */
    public String label() {
        String bits = word(Column.BIT_WIDTH)
                .or(() -> word(Column.BIT_OFFSET))
                .map(given -> " " + bitRange())
                .orElse("");
        String place =
                faultClass.isOfWholeMessage() ? "message" : word(Column.MEMBER).orElse(cell(Column.DATA_ITEM)) + bits;
        return word(Column.NAME).orElse(place);
    }

    private String bitRange() {
        return field.bits() == 1
                ? "bit " + field.shift()
                : "bits " + field.shift() + ".." + (field.shift() + field.bits() - 1);
    }

    /** A value of the item, written the way its Type suggests; for a whole message, what its fault changes. */
    public String format(long raw) {
        return switch (faultClass) {
            case DROP, DUPLICATE -> raw + (raw == 1 ? " copy" : " copies");
            case TRUNCATE, EXTEND -> Text.count(raw, "element");
            case RESIZE -> "size " + raw;
            case REORDER -> "place " + raw;
            case REPLAY -> "message " + raw;
            case DELAY -> raw + " ms late";
            default ->
                List.of("HEX", "BIN").contains(cell(Column.TYPE))
                        ? String.format("0x%02X", raw)
                        : values.format(field, raw);
        };
    }
}
