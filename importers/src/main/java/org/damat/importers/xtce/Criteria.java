package org.damat.importers.xtce;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.condition.ValueRange;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.problem.Problem;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Numbers;
import org.damat.importers.xml.XmlElement;

/**
 * A restriction or an include condition. It holds if any alternative does, and an alternative holds if each of its fields has a
 * value in one of its ranges.
 */
record Criteria(List<Map<ImportedField, List<ValueRange>>> alternatives) {
    static final Criteria ALWAYS = new Criteria(List.of(Map.of()));

    private static final int MOST_ALTERNATIVES = 64;
    private static final BigDecimal HALF = new BigDecimal("0.5");

    static Criteria read(XmlElement element, KnownFields fields) throws CannotExpress {
        return switch (element.name()) {
            case "Comparison" ->
                comparison(element, element.attribute("comparisonOperator", "=="), element.attribute("value"), fields);
            case "ArgumentAssignment" -> comparison(element, "==", element.attribute("argumentValue"), fields);
            case "Condition" -> {
                if (element.first("Value").isEmpty() || element.children().size() != 3) {
                    throw new CannotExpress(element.place(), "it compares two parameters with each other");
                }
                yield comparison(
                        element.children().getFirst(),
                        element.children().get(1).text(),
                        element.children().getLast().text(),
                        fields);
            }
            case "ORedConditions" -> {
                List<Map<ImportedField, List<ValueRange>>> all = new ArrayList<>();
                for (XmlElement child : element.children()) {
                    all.addAll(read(child, fields).alternatives);
                }
                yield new Criteria(all);
            }
            case "RestrictionCriteria",
                    "IncludeCondition",
                    "ArgumentAssignmentList",
                    "ComparisonList",
                    "BooleanExpression",
                    "ANDedConditions" -> {
                Criteria all = ALWAYS;
                for (XmlElement child : element.children()) {
                    all = all.and(read(child, fields), element);
                }
                yield all;
            }
            default -> throw new CannotExpress(element.place(), "a layout cannot express " + element.name());
        };
    }

    private static Criteria comparison(XmlElement reference, String operator, String text, KnownFields fields)
            throws CannotExpress {
        ImportedField field = fields.integer(reference);
        boolean calibrated = KnownFields.usesCalibratedValue(reference);
        Optional<BigDecimal> named = field.valueNamed(text)
                .or(() -> field.valueNamed(StringUtils.capitalize(text)))
                .map(BigDecimal::new);
        BigDecimal value = named.filter(_ -> calibrated)
                .or(() -> Numbers.read(text))
                .or(() -> named)
                .orElseThrow(() -> new CannotExpress(
                        reference.place(), Problem.quote(text) + " is not a value of " + field.name()));
        boolean converts = calibrated && named.isEmpty();
        BigDecimal raw = converts
                ? field.raw(new ValueRange(Optional.of(value), Optional.of(value)))
                        .least()
                        .orElseThrow()
                : value;
        boolean reversed = converts && field.cell(LayoutColumn.SCALE).startsWith("-");
        ValueRange below = new ValueRange(
                Optional.empty(),
                Optional.of(raw.setScale(0, RoundingMode.CEILING).subtract(HALF)));
        ValueRange above =
                new ValueRange(Optional.of(raw.setScale(0, RoundingMode.FLOOR).add(HALF)), Optional.empty());
        List<ValueRange> ranges = switch (reversed ? StringUtils.replaceChars(operator, "<>", "><") : operator) {
            case "==" -> List.of(new ValueRange(Optional.of(raw), Optional.of(raw)));
            case "!=" -> List.of(below, above);
            case "<" -> List.of(below);
            case ">" -> List.of(above);
            case "<=" -> List.of(new ValueRange(Optional.empty(), Optional.of(raw)));
            case ">=" -> List.of(new ValueRange(Optional.of(raw), Optional.empty()));
            default -> throw new CannotExpress(reference.place(), Problem.quote(operator) + " is not a comparison");
        };
        List<ValueRange> fitted =
                ranges.stream().flatMap(range -> field.fitted(range).stream()).toList();
        return new Criteria(fitted.isEmpty() ? List.of() : List.of(Map.of(field, fitted)));
    }

    Criteria and(Criteria other, XmlElement where) throws CannotExpress {
        if ((long) alternatives.size() * other.alternatives.size() > MOST_ALTERNATIVES) {
            throw new CannotExpress(
                    where.place(), "its condition has more than " + MOST_ALTERNATIVES + " alternatives");
        }
        List<Map<ImportedField, List<ValueRange>>> all = new ArrayList<>();
        for (Map<ImportedField, List<ValueRange>> mine : alternatives) {
            for (Map<ImportedField, List<ValueRange>> theirs : other.alternatives) {
                Map<ImportedField, List<ValueRange>> both = new LinkedHashMap<>(mine);
                theirs.forEach((field, ranges) -> both.merge(field, ranges, Criteria::common));
                if (both.values().stream().noneMatch(List::isEmpty)) {
                    all.add(both);
                }
            }
        }
        return new Criteria(all);
    }

    private static List<ValueRange> common(List<ValueRange> some, List<ValueRange> others) {
        return some.stream()
                .flatMap(one -> others.stream()
                        .map(other -> new ValueRange(
                                Optional.of(one.least()
                                        .orElseThrow()
                                        .max(other.least().orElseThrow())),
                                Optional.of(one.greatest()
                                        .orElseThrow()
                                        .min(other.greatest().orElseThrow())))))
                .filter(range -> range.holds(range.least().orElseThrow()))
                .toList();
    }

    /** The cell If. It is empty for a condition that always holds. */
    String asCondition() {
        if (alternatives.contains(Map.<ImportedField, List<ValueRange>>of())) {
            return "";
        }
        return alternatives.stream()
                .map(alternative -> alternative.entrySet().stream()
                        .map(each -> each.getKey().name() + " in (" + ImportedField.text(each.getValue()) + ")")
                        .collect(joining(" and ")))
                .collect(joining(" or "));
    }

    /** Each field has a Match of its own, so alternatives may differ in one field only. */
    void setMatches(XmlElement where) throws CannotExpress {
        if (alternatives.isEmpty()) {
            throw new CannotExpress(where.place(), "no packet can meet its restrictions");
        }
        Map<ImportedField, Set<List<ValueRange>>> choices = new LinkedHashMap<>();
        alternatives.forEach(each -> each.forEach((field, ranges) ->
                choices.computeIfAbsent(field, _ -> new LinkedHashSet<>()).add(ranges)));
        boolean sameFields = alternatives.stream().allMatch(alternative -> alternative.size() == choices.size());
        if (!sameFields
                || choices.values().stream().filter(ranges -> ranges.size() > 1).count() > 1) {
            throw new CannotExpress(
                    where.place(), "its restriction has alternatives that differ in more than one field");
        }
        choices.forEach((field, ranges) -> field.set(
                LayoutColumn.MATCH,
                ImportedField.text(ranges.stream().flatMap(List::stream).toList())));
    }
}
