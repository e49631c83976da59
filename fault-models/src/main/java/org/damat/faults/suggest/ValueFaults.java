package org.damat.faults.suggest;

import static org.damat.faults.suggest.FieldFaults.row;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.damat.faults.condition.ValueRange;
import org.damat.faults.layout.ValueMeaning;
import org.damat.faults.model.Column;
import org.damat.faults.model.FaultClass;
import org.damat.faults.rule.Field;

/** The rows that move a number within its valid values, and out of them. */
final class ValueFaults {
    /** Consecutive valid integers. */
    private record Run(BigInteger least, BigInteger greatest) {
        BigInteger extent() {
            return greatest.subtract(least);
        }
    }

    private ValueFaults() {}

    static List<Map<Column, String>> ofInteger(Field field, ValueMeaning meaning) {
        List<Run> valid = runs(field, meaning);
        if (valid.isEmpty()) {
            return List.of(row(FaultClass.SS, Map.of(Column.DELTA, 1)));
        }
        Run longest = Collections.max(valid, Comparator.comparing(Run::extent));
        List<Map<Column, String>> rows = new ArrayList<>();
        if (longest.extent().signum() > 0) {
            rows.add(row(FaultClass.INV, Map.of(Column.MIN, longest.least, Column.MAX, longest.greatest)));
        } else if (valid.size() > 1) {
            // Whatever the value is, one of these two changes it.
            rows.add(row(FaultClass.IV, Map.of(Column.VALUE, valid.getFirst().least)));
            rows.add(row(FaultClass.IV, Map.of(Column.VALUE, valid.getLast().least)));
        } else if (meaning.names().isEmpty()) {
            return List.of();
        }
        if (meaning.valid().isEmpty() || valid.size() > 2) {
            undefined(field, valid).ifPresent(value -> rows.add(row(FaultClass.IV, Map.of(Column.VALUE, value))));
            return List.copyOf(rows);
        }
        if (longest.greatest.compareTo(field.greatest()) < 0) {
            rows.add(row(FaultClass.VAT, Map.of(Column.THRESHOLD, longest.greatest, Column.DELTA, 1)));
        }
        if (longest.least.compareTo(field.least()) > 0) {
            rows.add(row(FaultClass.VBT, Map.of(Column.THRESHOLD, longest.least, Column.DELTA, 1)));
        }
        return List.copyOf(rows);
    }

    /** The first value after the valid ones, else one between them, else one before them. */
    private static Optional<BigInteger> undefined(Field field, List<Run> valid) {
        return Stream.of(
                        valid.getLast().greatest.add(BigInteger.ONE),
                        valid.getFirst().greatest.add(BigInteger.ONE),
                        valid.getFirst().least.subtract(BigInteger.ONE))
                .filter(value -> field.encode(new BigDecimal(value)).isPresent())
                .findFirst();
    }

    /** In order, with a gap between each two. */
    private static List<Run> runs(Field field, ValueMeaning meaning) {
        Stream<Run> ranges = meaning.valid().stream()
                .map(range -> new Run(
                        range.least()
                                .map(BigDecimal::toBigInteger)
                                .orElse(field.least())
                                .max(field.least()),
                        range.greatest()
                                .map(BigDecimal::toBigInteger)
                                .orElse(field.greatest())
                                .min(field.greatest())));
        Stream<Run> named = meaning.names().keySet().stream().map(value -> new Run(value, value));
        List<Run> runs = new ArrayList<>();
        for (Run run : Stream.concat(ranges, named)
                .sorted(Comparator.comparing(Run::least))
                .toList()) {
            if (!runs.isEmpty() && run.least.subtract(runs.getLast().greatest).compareTo(BigInteger.ONE) <= 0) {
                Run before = runs.removeLast();
                runs.add(new Run(before.least, before.greatest.max(run.greatest)));
            } else {
                runs.add(run);
            }
        }
        return runs;
    }

    static List<Map<Column, String>> ofReal(Field field, ValueMeaning meaning) {
        List<ValueRange> valid = meaning.valid();
        if (valid.size() == 1 && valid.getFirst().isOneValue()) {
            return List.of();
        }
        Optional<ValueRange> range =
                valid.stream().filter(each -> !each.isOneValue()).findFirst();
        Optional<BigDecimal> least =
                range.flatMap(ValueRange::least).filter(end -> field.encode(end).isPresent());
        Optional<BigDecimal> greatest = range.flatMap(ValueRange::greatest)
                .filter(end -> field.encode(end).isPresent());
        boolean closed = least.isPresent() && greatest.isPresent();
        List<Map<Column, String>> rows = new ArrayList<>();
        rows.add(
                closed
                        ? row(FaultClass.INV, Map.of(Column.MIN, least.get(), Column.MAX, greatest.get()))
                        : row(FaultClass.SS, Map.of(Column.DELTA, 1)));
        BigDecimal step = closed ? greatest.get().subtract(least.get()).movePointLeft(2) : BigDecimal.ONE;
        greatest.filter(end -> leaves(field, meaning, end, step))
                .ifPresent(end -> rows.add(row(FaultClass.VAT, Map.of(Column.THRESHOLD, end, Column.DELTA, step))));
        least.filter(end -> leaves(field, meaning, end, step.negate()))
                .ifPresent(end -> rows.add(row(FaultClass.VBT, Map.of(Column.THRESHOLD, end, Column.DELTA, step))));
        rows.add(row(FaultClass.IV, Map.of(Column.VALUE, "NaN")));
        return List.copyOf(rows);
    }

    /** Whether the step from a range's end gives an invalid value that the field can hold. */
    private static boolean leaves(Field field, ValueMeaning meaning, BigDecimal end, BigDecimal step) {
        OptionalLong beyond = field.encode(end.add(step));
        return beyond.isPresent() && !beyond.equals(field.encode(end)) && !meaning.allows(end.add(step));
    }
}
