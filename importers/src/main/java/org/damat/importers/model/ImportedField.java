package org.damat.importers.model;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.condition.ValueRange;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.Role;
import org.damat.faults.model.Column;
import org.damat.faults.model.FaultClass;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;
import org.damat.faults.table.Numeral;
import org.damat.faults.wording.Text;

/** One row of the layouts table. Give it its type before its values, since values that it cannot hold are left out. */
public final class ImportedField {
    private static final Pattern COUNTER =
            Pattern.compile("(?i)(.*_|.*[a-z](?=(?-i:[A-Z])))?" + "(counter|cntr|ctr|alive|seq|sequence|"
                    + "(seq|sequence|alive|rolling|msg|message)_?(count|cnt|number|num|no))");
    private static final Pattern PADDING =
            Pattern.compile("(?i)(.*_)?(reserved|rsvd|spare|pad|padding|unused|filler)[_\\d]*");

    /** Definitions round their limits, so one that is this near to a whole raw value means that value. */
    private static final int ROUNDED_DIGITS = 3;

    private final Map<LayoutColumn, String> cells = new EnumMap<>(LayoutColumn.class);
    private final NavigableMap<BigInteger, String> names = new TreeMap<>();
    private final List<Map<Column, String>> furtherFaults = new ArrayList<>();
    private Optional<Field> number = Optional.empty();
    private BigDecimal scale = BigDecimal.ONE;
    private BigDecimal offset = BigDecimal.ZERO;

    ImportedField(String name) {
        set(LayoutColumn.FIELD, name);
        String last = name.substring(name.lastIndexOf('.') + 1);
        if (PADDING.matcher(last).matches()) {
            role(Role.PADDING);
        } else if (COUNTER.matcher(last).matches()) {
            role(Role.COUNTER);
        }
    }

    public String name() {
        return cell(LayoutColumn.FIELD);
    }

    public String cell(LayoutColumn column) {
        return cells.getOrDefault(column, "");
    }

    public ImportedField set(LayoutColumn column, Object value) {
        cells.put(column, value instanceof BigDecimal decimal ? Numeral.plain(decimal) : value.toString());
        return this;
    }

    public ImportedField role(Role role) {
        return set(LayoutColumn.ROLE, role == Role.DATA ? "" : role.title());
    }

    public ImportedField integer(int bits, boolean signed) {
        number = Optional.of(new Field(Place.NONE, 0, bits, signed ? Field.Encoding.SIGNED : Field.Encoding.UNSIGNED));
        return set(LayoutColumn.TYPE, signed ? "SINT" : "UINT").set(LayoutColumn.BITS, bits);
    }

    /** Of 32 or 64 bits. */
    public ImportedField real(int bits) {
        number = Optional.of(new Field(Place.NONE, 0, bits, Field.Encoding.REAL));
        return set(LayoutColumn.TYPE, bits == Float.SIZE ? "FLOAT" : "DOUBLE");
    }

    public ImportedField littleEndian(boolean little) {
        return set(LayoutColumn.BYTE_ORDER, little ? "LE" : "");
    }

    /** Its width and encoding, if it is an integer. */
    public Optional<Field> asInteger() {
        return number.filter(field -> !field.isReal());
    }

    public boolean isScaled() {
        return scale.compareTo(BigDecimal.ONE) != 0 || offset.signum() != 0;
    }

    /** The value in engineering units is the raw one times {@code factor}, which is not zero, plus {@code addend}. */
    public ImportedField scaled(BigDecimal factor, BigDecimal addend) {
        scale = factor;
        offset = addend;
        set(LayoutColumn.SCALE, factor.compareTo(BigDecimal.ONE) == 0 ? "" : factor);
        return set(LayoutColumn.OFFSET, addend.signum() == 0 ? "" : addend);
    }

    public ImportedField unit(String unit) {
        return set(LayoutColumn.UNIT, unit.strip().equals("-") ? "" : plainText(unit));
    }

    private static String plainText(String text) {
        return StringUtils.abbreviate(
                StringUtils.normalizeSpace(Text.printable(text).replace('\ufffd', '?')), 200);
    }

    /** A range of values in engineering units as the values that are sent. */
    public ValueRange raw(ValueRange range) {
        Optional<BigDecimal> one = range.least().map(this::raw);
        Optional<BigDecimal> other = range.greatest().map(this::raw);
        return scale.signum() > 0 ? new ValueRange(one, other) : new ValueRange(other, one);
    }

    private BigDecimal raw(BigDecimal value) {
        BigDecimal raw = value.subtract(offset).divide(scale, MathContext.DECIMAL128);
        return asInteger().isPresent()
                ? raw.setScale(ROUNDED_DIGITS, RoundingMode.HALF_EVEN)
                : raw.round(MathContext.DECIMAL64);
    }

    /** The part of a raw range that the field can hold. Nothing if there is none. */
    public Optional<ValueRange> fitted(ValueRange range) {
        if (number.isEmpty()) {
            return Optional.empty();
        }
        Field field = number.get();
        ValueRange fitted = field.isReal()
                ? new ValueRange(
                        range.least().filter(this::holds), range.greatest().filter(this::holds))
                : new ValueRange(
                        Optional.of(range.least()
                                .map(end ->
                                        end.setScale(0, RoundingMode.CEILING).max(new BigDecimal(field.least())))
                                .orElse(new BigDecimal(field.least()))),
                        Optional.of(range.greatest()
                                .map(end -> end.setScale(0, RoundingMode.FLOOR).min(new BigDecimal(field.greatest())))
                                .orElse(new BigDecimal(field.greatest()))));
        return fitted.least().or(fitted::greatest).filter(fitted::holds).map(_ -> fitted);
    }

    private boolean holds(BigDecimal value) {
        return number.flatMap(field -> field.encode(value).stream().boxed().findFirst())
                .isPresent();
    }

    public ImportedField valid(ValueRange raw) {
        fitted(raw).ifPresent(range -> set(LayoutColumn.VALID, text(List.of(range))));
        return this;
    }

    /** As the columns Valid and Match write them. */
    public static String text(List<ValueRange> ranges) {
        return ranges.stream()
                .map(range -> {
                    String least = range.least().map(Numeral::plain).orElse("");
                    String greatest = range.greatest().map(Numeral::plain).orElse("");
                    return least.equals(greatest) ? least : least + ".." + greatest;
                })
                .collect(joining(" "));
    }

    /** Names for raw values. In a measurement they name special values only, so it does not become an enumeration. */
    public ImportedField names(Map<BigInteger, String> all) {
        all.forEach((value, name) -> {
            String text = StringUtils.strip(plainText(name).replace('=', ' '), " ,;|");
            if (asInteger().isPresent() && holds(new BigDecimal(value)) && !text.isEmpty()) {
                names.put(value, text);
            }
        });
        boolean measures = isScaled() || !cell(LayoutColumn.UNIT).isEmpty();
        if (!names.isEmpty() && measures && cell(LayoutColumn.VALID).isEmpty()) {
            valid(new ValueRange(Optional.empty(), Optional.empty()));
        }
        return set(LayoutColumn.NAMES, pairs(names));
    }

    public Optional<BigInteger> valueNamed(String name) {
        return names.entrySet().stream()
                .filter(entry -> entry.getValue().equals(plainText(name)))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    public ImportedField flags(Map<BigInteger, String> all) {
        Map<BigInteger, String> flags = new TreeMap<>();
        all.forEach((value, name) -> {
            if (value.signum() > 0
                    && value.bitCount() == 1
                    && cell(LayoutColumn.TYPE).equals("UINT")
                    && holds(new BigDecimal(value))) {
                flags.put(value, UniqueNames.identifier(name));
            }
        });
        return set(LayoutColumn.FLAGS, pairs(flags));
    }

    private static String pairs(Map<BigInteger, String> named) {
        return named.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .collect(joining(" "));
    }

    /** Suggests faults that just cross each end of a raw range, such as that of an alarm. */
    public void suggestLeaving(ValueRange raw) {
        fitted(raw).ifPresent(range -> {
            range.greatest().filter(end -> crosses(end, BigDecimal.ONE)).ifPresent(end -> suggest(FaultClass.VAT, end));
            range.least()
                    .filter(end -> crosses(end, BigDecimal.ONE.negate()))
                    .ifPresent(end -> suggest(FaultClass.VBT, end));
        });
    }

    private boolean crosses(BigDecimal end, BigDecimal step) {
        return holds(end.add(step))
                && !number.orElseThrow()
                        .encode(end.add(step))
                        .equals(number.orElseThrow().encode(end));
    }

    private void suggest(FaultClass fault, BigDecimal threshold) {
        furtherFaults.add(Map.of(
                Column.FAULT_CLASS, fault.name(), Column.THRESHOLD, Numeral.plain(threshold), Column.DELTA, "1"));
    }

    /** Rows of a fault model, without the model and the item, that do not follow from the layout. */
    public List<Map<Column, String>> furtherFaults() {
        return furtherFaults;
    }

    Map<LayoutColumn, String> row(String layout) {
        Map<LayoutColumn, String> row = new EnumMap<>(cells);
        row.put(LayoutColumn.LAYOUT, layout);
        if (cell(LayoutColumn.ROLE).equals(Role.COUNTER.title()) && (asInteger().isEmpty() || !names.isEmpty())) {
            row.remove(LayoutColumn.ROLE);
        }
        row.values().removeIf(String::isEmpty);
        return row;
    }
}
