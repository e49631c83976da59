package org.damat.importers.xtce;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.faults.condition.ValueRange;
import org.damat.faults.layout.LayoutColumn;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Numbers;
import org.damat.importers.xml.XmlElement;

/** Gives a field the unit, the calibration, the names and the ranges of its type. */
final class TypeMeaning {
    private static final List<String> ALARM_LEVELS =
            List.of("RunningCommand", "Warning", "Distress", "Critical", "Severe");

    private TypeMeaning() {}

    /** Returns false if its calibration is not linear. Its values then stay raw, and ranges of calibrated values are left out. */
    static boolean describe(ImportedField field, DataType type, XmlElement encoding) {
        boolean linear = encoding.first("ContextCalibratorList").isEmpty()
                && encoding.first("DefaultCalibrator")
                        .map(calibrator -> calibrate(field, calibrator))
                        .orElse(true);
        for (XmlElement time : type.all("Encoding")) {
            line(field, Numbers.read(time.attribute("scale", "1")), Numbers.read(time.attribute("offset", "0")));
            field.unit(time.attribute("units", "seconds"));
        }
        if (linear && !type.all("UnitSet", "Unit").isEmpty()) {
            field.unit(
                    type.all("UnitSet", "Unit").stream().map(TypeMeaning::unit).collect(joining(" ")));
        }
        List<ValueRange> ranges = new ArrayList<>();
        boolean setIsCalibrated = type.all("ValidRangeSet").stream().allMatch(TypeMeaning::isCalibrated);
        for (XmlElement range : Stream.concat(
                        type.all("ValidRange").stream(), type.all("ValidRangeSet", "ValidRange").stream())
                .toList()) {
            boolean calibrated = setIsCalibrated && isCalibrated(range) && isCalibrated(type.element());
            if (linear || !calibrated) {
                field.fitted(range(field, range, calibrated)).ifPresent(ranges::add);
            }
        }
        List<ValueRange> alarms = linear ? alarms(field, type) : List.of();
        // Without a valid range, the values that raise no alarm are the usual ones.
        field.set(
                LayoutColumn.VALID,
                ImportedField.text(ranges.isEmpty() ? alarms.stream().limit(1).toList() : ranges));
        alarms.forEach(field::suggestLeaving);
        field.names(names(type));
        return linear;
    }

    private static boolean isCalibrated(XmlElement range) {
        return range.isTrue("validRangeAppliesToCalibrated", true);
    }

    private static String unit(XmlElement unit) {
        return unit.text() + (unit.attribute("power", "1").matches("1(\\.0*)?") ? "" : "^" + unit.attribute("power"));
    }

    private static boolean calibrate(ImportedField field, XmlElement calibrator) {
        Map<Integer, BigDecimal> terms = new HashMap<>();
        for (XmlElement term : calibrator.all("PolynomialCalibrator", "Term")) {
            int exponent = Numbers.whole(term.attribute("exponent"))
                    .map(BigInteger::intValue)
                    .orElse(-1);
            terms.merge(exponent, Numbers.read(term.attribute("coefficient")).orElse(BigDecimal.ZERO), BigDecimal::add);
        }
        List<XmlElement> points = calibrator.all("SplineCalibrator", "SplinePoint");
        if (points.size() == 2
                && calibrator
                        .all("SplineCalibrator")
                        .getFirst()
                        .attribute("order", "1")
                        .equals("1")) {
            return lineThrough(field, points);
        }
        Optional<BigDecimal> offset = Optional.of(requireNonNullElse(terms.remove(0), BigDecimal.ZERO));
        Optional<BigDecimal> scale = Optional.ofNullable(terms.remove(1));
        return terms.values().stream().allMatch(coefficient -> coefficient.signum() == 0) && line(field, scale, offset);
    }

    private static boolean lineThrough(ImportedField field, List<XmlElement> points) {
        List<BigDecimal> raw = points.stream()
                .flatMap(point -> Numbers.read(point.attribute("raw")).stream())
                .distinct()
                .toList();
        List<BigDecimal> values = points.stream()
                .flatMap(point -> Numbers.read(point.attribute("calibrated")).stream())
                .toList();
        if (raw.size() < 2 || values.size() < 2) {
            return false;
        }
        BigDecimal scale = values.getLast()
                .subtract(values.getFirst())
                .divide(raw.getLast().subtract(raw.getFirst()), MathContext.DECIMAL64);
        return line(field, Optional.of(scale), Optional.of(values.getFirst().subtract(scale.multiply(raw.getFirst()))));
    }

    private static boolean line(ImportedField field, Optional<BigDecimal> scale, Optional<BigDecimal> offset) {
        boolean usable = scale.isPresent() && scale.get().signum() != 0 && offset.isPresent();
        if (usable) {
            field.scaled(scale.orElseThrow(), offset.orElseThrow());
        }
        return usable;
    }

    /** The ranges outside which an alarm is raised, the mildest alarm first. */
    private static List<ValueRange> alarms(ImportedField field, DataType type) {
        return type.all("DefaultAlarm", "StaticAlarmRanges").stream()
                .filter(ranges -> !ranges.attribute("rangeForm").equals("inside"))
                .flatMap(ranges -> ALARM_LEVELS.stream().flatMap(level -> ranges.all(level + "Range").stream()))
                .flatMap(range -> field.fitted(range(field, range, true)).stream())
                .toList();
    }

    private static ValueRange range(ImportedField field, XmlElement range, boolean calibrated) {
        Optional<BigDecimal> above = Numbers.read(range.attribute("minExclusive"));
        Optional<BigDecimal> below = Numbers.read(range.attribute("maxExclusive"));
        // An end that is not part of the range moves inwards by a fraction of one raw step.
        BigDecimal step = field.asInteger().isEmpty()
                ? BigDecimal.ZERO
                : Numbers.read(calibrated ? field.cell(LayoutColumn.SCALE) : "")
                        .orElse(BigDecimal.ONE)
                        .abs()
                        .movePointLeft(2);
        ValueRange given = new ValueRange(
                Numbers.read(range.attribute("minInclusive")).or(() -> above.map(step::add)),
                Numbers.read(range.attribute("maxInclusive")).or(() -> below.map(end -> end.subtract(step))));
        return calibrated ? field.raw(given) : given;
    }

    private static Map<BigInteger, String> names(DataType type) {
        if (type.is("Boolean")) {
            return Map.of(
                    BigInteger.ZERO,
                    type.element().attribute("zeroStringValue", "False"),
                    BigInteger.ONE,
                    type.element().attribute("oneStringValue", "True"));
        }
        Map<BigInteger, String> names = new HashMap<>();
        for (XmlElement each : type.all("EnumerationList", "Enumeration")) {
            Numbers.whole(each.attribute("value"))
                    .ifPresent(value -> names.putIfAbsent(value, each.attribute("label")));
        }
        return Map.copyOf(names);
    }
}
