package org.damat.faults.layout.read;

import static org.damat.faults.layout.LayoutColumn.FLAGS;
import static org.damat.faults.layout.LayoutColumn.NAMES;
import static org.damat.faults.layout.LayoutColumn.OFFSET;
import static org.damat.faults.layout.LayoutColumn.SCALE;
import static org.damat.faults.layout.LayoutColumn.UNIT;
import static org.damat.faults.layout.LayoutColumn.VALID;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.condition.Operand;
import org.damat.faults.condition.SourceCell;
import org.damat.faults.condition.ValueListReader;
import org.damat.faults.condition.ValueRange;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.ValueMeaning;
import org.damat.faults.problem.Problem;
import org.damat.faults.rule.Field;
import org.damat.faults.table.Cells;
import org.damat.faults.table.Numeral;
import org.damat.faults.wording.Text;

/** Reads the cells that say what a field's values mean. */
record MeaningReader(Cells<LayoutColumn> cells, Field value) {
    private static final Pattern NUMBER_AND_SIGN =
            Pattern.compile("(?:^|(?<=[ ,;|]))(-?(?:0[xX]\\p{XDigit}{1,16}|\\d{1,20})) ?=");

    ValueMeaning meaning(FieldKind kind) {
        List<LayoutColumn> columns = List.of(VALID, UNIT, SCALE, OFFSET, NAMES, FLAGS);
        if (columns.stream().noneMatch(cells::has)) {
            return ValueMeaning.NONE;
        }
        if (kind == FieldKind.GROUP) {
            columns.forEach(column -> cells.forbid(column, "a nested layout has no value of its own"));
        }
        SortedMap<BigInteger, String> names = names(NAMES, value);
        BigDecimal scale = cells.has(SCALE) ? cells.numeral(SCALE, "").value() : BigDecimal.ONE;
        if (scale.signum() == 0) {
            throw cells.refusal(SCALE, "a scale of 0 makes all values equal", "Leave it empty for 1");
        }
        return new ValueMeaning(
                values(VALID, names),
                names,
                flags(),
                cells.has(UNIT) ? text(UNIT) : "",
                scale,
                cells.has(OFFSET) ? cells.numeral(OFFSET, "").value() : BigDecimal.ZERO);
    }

    /** Without the apostrophe that keeps a spreadsheet from reading "-5..5" as a formula. */
    private String text(LayoutColumn column) {
        return StringUtils.normalizeSpace(Text.printable(StringUtils.stripStart(cells.text(column), "'")));
    }

    List<ValueRange> values(LayoutColumn column, Map<BigInteger, String> names) {
        if (!cells.has(column)) {
            return List.of();
        }
        SourceCell cell = SourceCell.of(cells, column, "Write values and ranges, such as 3, or 0..2 5, or ..100");
        List<ValueRange> ranges = new ValueListReader(cell, new Operand(value, true, names)).read(text(column));
        if (ranges.stream().anyMatch(range -> range.guard(value).isEmpty())) {
            throw cell.refusal(
                    Problem.quote(text(column)) + " does not fit the field (" + value.capacity() + ")",
                    "Write the numbers that are sent, before any Scale, or correct Bits and Type");
        }
        return ranges;
    }

    private SortedMap<BigInteger, String> flags() {
        if (value.encoding() != Field.Encoding.UNSIGNED) {
            cells.forbid(FLAGS, "only an unsigned integer has flags");
        }
        SortedMap<BigInteger, String> flags = names(FLAGS, value);
        for (BigInteger flag : flags.keySet()) {
            if (flag.bitCount() != 1) {
                throw cells.refusal(
                        FLAGS, flag + " is not the value of one bit", "Write it like 1=READY 2=BUSY 0x80=FAULT");
            }
        }
        return flags;
    }

    private SortedMap<BigInteger, String> names(LayoutColumn column, Field field) {
        SortedMap<BigInteger, String> names = new TreeMap<>();
        if (!cells.has(column)) {
            return names;
        }
        SourceCell cell = SourceCell.of(cells, column, "Write it like 1=STANDBY 2=ARMED");
        String text = text(column);
        List<MatchResult> numbers = NUMBER_AND_SIGN.matcher(text).results().toList();
        if (numbers.isEmpty() || numbers.getFirst().start() > 0) {
            throw cell.refusal(Problem.quote(text) + " does not start with a number and =");
        }
        for (int at = 0; at < numbers.size(); at++) {
            int end = at + 1 < numbers.size() ? numbers.get(at + 1).start() : text.length();
            String name = StringUtils.strip(text.substring(numbers.get(at).end(), end), " ,;|");
            Numeral number = cell.number(numbers.get(at).group(1));
            if (field.encode(number.value()).isEmpty()) {
                throw cell.refusal(
                        number + " does not fit the field (" + field.capacity() + ")", "Correct it, or Bits and Type");
            }
            if (name.isEmpty() || names.put(number.value().toBigInteger(), name) != null) {
                throw cell.refusal(number + " has no name, or two");
            }
        }
        return names;
    }
}
