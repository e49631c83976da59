package org.damat.faults.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.damat.faults.condition.Operand;
import org.damat.faults.condition.SourceCell;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.FieldPath;
import org.damat.faults.rule.Place;
import org.damat.faults.wording.Text;

/** Reads the path of a layout's field, such as {@code header.apid}, {@code samples[2]} or {@code options[*].value}. */
record PathReader(Layout layout, SourceCell cell) {
    private static final Pattern INDEX = Pattern.compile("\\[(\\*|-?\\d{1,9})]");

    /** What a row mutates: a number or, if it {@code resizes}, a whole array. */
    Field target(String text, boolean resizes) {
        LayoutField field = named(text);
        FieldPath path = path(text, field);
        if (field.kind() == FieldKind.IDENTIFIER) {
            throw cell.refusal(
                    text + " is part of the identifier, which a probe only reads", "Target a field of the message");
        }
        if (!resizes) {
            return number(text, field, path);
        }
        if (!path.isWholeArray() || field.count() instanceof Count.Fixed) {
            throw cell.refusal(
                    "the size of " + text + " cannot vary",
                    "RESIZE an array, BYTES or STRING with no number as its Count");
        }
        if (field.kind() == FieldKind.NUMBER && field.value().bits() % Byte.SIZE != 0) {
            throw cell.refusal("the elements of " + text + " are not whole bytes", "RESIZE another field");
        }
        return new Field(Place.of(path), 0, Integer.SIZE, Field.Encoding.UNSIGNED);
    }

    /** What a condition reads. Within an array of layouts, that is in the element that holds the row's own field. */
    Operand operand(String text, Optional<Field> own) {
        LayoutField field = named(text);
        FieldPath path = path(text, field);
        Field number = number(text, field, path);
        if (own.equals(Optional.of(number))) {
            return operandOf(number);
        }
        int array = layout.arrayAround(field);
        int depth = path.elements().size() - (field.isArray() ? 1 : 0);
        Optional<FieldPath> target = own.map(Field::place).map(Place::path);
        boolean known = array == Count.NONE
                || target.filter(aim -> isReadWith(field, layout.field(aim.field())))
                        .filter(aim -> aim.elements()
                                .subList(0, depth)
                                .equals(path.elements().subList(0, depth)))
                        .isPresent();
        if (!known || (field.isArray() && path.elements().getLast() == FieldPath.EVERY)) {
            throw cell.refusal(
                    text + " is in another element than the row's DataItem",
                    "Name a field outside arrays, one element of an array of numbers, or a field beside the DataItem");
        }
        return operandOf(number);
    }

    /** A probe decides when it has parsed the element that holds the target. */
    private boolean isReadWith(LayoutField field, LayoutField target) {
        int array = layout.arrayAround(field);
        return array == layout.arrayAround(target)
                || (field.number() < target.number()
                        && target.number() < layout.field(array).end());
    }

    Operand operandOf(Field value) {
        FieldPath path = requireNonNull(value.place().path());
        return new Operand(
                value,
                true,
                path.isWholeArray()
                        ? Map.of()
                        : layout.field(path.field()).meaning().names());
    }

    private Field number(String text, LayoutField field, FieldPath path) {
        if (field.isGroup()) {
            String first = layout.pathOf(layout.field(field.number() + 1), _ -> "0");
            throw cell.refusal(text + " is a layout, and not a number", "Name one of its fields, such as " + first);
        }
        if (path.isWholeArray()) {
            throw cell.refusal(
                    text + " has several elements", "Write " + text + "[0] for the first, or " + text + "[*] for each");
        }
        return new Field(Place.of(path), 0, field.value().bits(), field.value().encoding());
    }

    private LayoutField named(String text) {
        String path = INDEX.matcher(text).replaceAll("");
        return layout.find(path)
                .orElseThrow(() -> cell.refusal(
                        "the layout " + layout.name() + " has no field " + Problem.quote(text),
                        Spelling.suggest(
                                path,
                                layout.fields().stream().map(LayoutField::path).toList())));
    }

    private FieldPath path(String text, LayoutField field) {
        Deque<String> typed = INDEX.matcher(text)
                .results()
                .map(index -> index.group(1))
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<Integer> elements = new ArrayList<>();
        String spelt = layout.pathOf(field, array -> {
            String index = Objects.requireNonNullElse(typed.poll(), array.number() == field.number() ? "" : "*");
            elements.add(element(index, array));
            return index;
        });
        if (!spelt.equals(text)) {
            throw cell.refusal(
                    Problem.quote(text) + " does not have one index for each array",
                    "Write it like " + layout.pathOf(field, _ -> "0") + ", with * for each element");
        }
        return new FieldPath(field.number(), List.copyOf(elements));
    }

    private int element(String index, LayoutField array) {
        if (index.isEmpty() || index.equals("*")) {
            return index.isEmpty() ? FieldPath.WHOLE : FieldPath.EVERY;
        }
        int element = Integer.parseInt(index);
        if (element < 0 && array.isGroup()) {
            throw cell.refusal("only an array of numbers can be counted from its end", "Count from 0");
        }
        if (array.count() instanceof Count.Fixed(int count) && (element >= count || element < -count)) {
            throw cell.refusal(array.path() + " has only " + Text.count(count, "element"), "The first is 0");
        }
        return element;
    }
}
