package org.damat.faults.layout.read;

import static org.damat.faults.layout.LayoutColumn.COUNT;
import static org.damat.faults.layout.LayoutColumn.FIELD;
import static org.damat.faults.layout.LayoutColumn.IF;
import static org.damat.faults.layout.LayoutColumn.MEASURES;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.damat.faults.condition.ConditionReader;
import org.damat.faults.condition.Operand;
import org.damat.faults.condition.SourceCell;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.layout.Measure;
import org.damat.faults.layout.Scaling;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.faults.rule.ChecksumRule;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.FieldPath;
import org.damat.faults.rule.Guard;
import org.damat.faults.rule.Place;
import org.damat.faults.table.Cells;
import org.damat.faults.table.Numeral;
import org.jspecify.annotations.Nullable;

/** Makes one list of the fields of a layout and of those nested in it, and turns the names in their cells into numbers. */
final class Flattening {
    private static final String IF_FORM = "Compare earlier fields, as in: qos > 0 and kind in (1, 4..6)";
    private static final String COUNT_FORM =
            "Write a number, * or ?, or an earlier field, as in: count, or words * 4 - 2";
    private static final String MEASURES_FORM =
            "Name a field or a range, as in: topic, or first..last - 1, or header / 4";

    private final Function<String, List<FieldRow>> rowsOf;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Entry> byPath = new LinkedHashMap<>();

    /** A row in one of the places where it is used. */
    private static final class Entry {
        final FieldRow row;
        final int number;
        final @Nullable Entry parent;
        final String path;
        int end;

        Entry(FieldRow row, int number, @Nullable Entry parent) {
            this.row = row;
            this.number = number;
            this.parent = parent;
            this.path = parent == null ? row.name() : parent.path + "." + row.name();
        }

        boolean isArray() {
            return row.kind().isOfBytes()
                    || (row.cells().has(COUNT) && !row.cells().text(COUNT).equals("?"));
        }

        /** The innermost array of layouts that holds it. */
        @Nullable
        Entry array() {
            return parent == null || parent.isArray() ? parent : parent.array();
        }

        boolean holds(Entry other) {
            return other.number > number && other.number < end;
        }

        Field value() {
            Place place = Place.of(new FieldPath(number, List.of()));
            return new Field(place, 0, row.value().bits(), row.value().encoding());
        }
    }

    private Flattening(Function<String, List<FieldRow>> rowsOf) {
        this.rowsOf = rowsOf;
    }

    static Layout of(String name, Function<String, List<FieldRow>> rowsOf) {
        Flattening flat = new Flattening(rowsOf);
        flat.add(name, null);
        List<Problem> problems = new ArrayList<>();
        Deque<LayoutField> fields = new ArrayDeque<>();
        Map<Integer, LayoutField> later = new HashMap<>();
        // Backwards, since the size of a nested layout follows from those of its fields.
        for (Entry entry : flat.entries.reversed()) {
            try {
                fields.addFirst(flat.field(entry, later));
                later.put(entry.number, fields.getFirst());
            } catch (BadInputException refused) {
                problems.addAll(refused.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInputException(problems.reversed());
        }
        List<FieldRow> rows = flat.entries.stream().map(entry -> entry.row).toList();
        Layout layout = new Layout(name, List.copyOf(fields));
        new Placement(layout, rows).check();
        return new RemainingRoom(layout, rows).bounded();
    }

    private void add(String layout, @Nullable Entry parent) {
        for (FieldRow row : rowsOf.apply(layout)) {
            Entry entry = new Entry(row, entries.size(), parent);
            if (byPath.putIfAbsent(entry.path, entry) != null) {
                throw row.refusal(FIELD, "the layout already has a field " + entry.path, "Rename one");
            }
            entries.add(entry);
            row.nested().ifPresent(nested -> add(nested, entry));
            entry.end = entries.size();
        }
    }

    private LayoutField field(Entry entry, Map<Integer, LayoutField> later) {
        FieldRow row = entry.row;
        Field value = entry.value();
        Count count = count(entry);
        List<Guard> matched =
                row.match().stream().map(range -> range.guard(value)).toList();
        // A few bits that follow others in one byte have no byte order.
        boolean inOneByte = value.bits() < Byte.SIZE && row.position() == Count.NONE;
        return new LayoutField(
                row.cells().row().line(),
                entry.path,
                row.kind(),
                entry.parent == null ? Count.NONE : entry.parent.number,
                entry.end,
                value,
                row.littleEndian() && row.kind() == FieldKind.NUMBER && !inOneByte,
                row.position(),
                count,
                fixedBits(entry, count, later),
                presence(entry),
                Condition.within(value, value.mask(), matched, false),
                measure(entry),
                row.role(),
                row.meaning());
    }

    private static OptionalLong fixedBits(Entry entry, Count count, Map<Integer, LayoutField> later) {
        OptionalLong element = switch (entry.row.kind()) {
            case VARINT -> OptionalLong.empty();
            case IDENTIFIER -> OptionalLong.of(0);
            case GROUP -> bitsWithin(entry, later);
            default -> OptionalLong.of(entry.row.value().bits());
        };
        if (element.isEmpty() || count instanceof Count.FromField || count instanceof Count.Rest) {
            return OptionalLong.empty();
        }
        long bits = element.getAsLong() * (count instanceof Count.Fixed fixed ? fixed.elements() : 1);
        if (bits > FieldRowReader.MOST_BITS) {
            throw entry.row.refusal(COUNT, entry.path + " is larger than 128 MB", "Correct its Count");
        }
        return OptionalLong.of(bits);
    }

    /** Fields that are present only sometimes leave the size fixed if they lie within the others. */
    private static OptionalLong bitsWithin(Entry group, Map<Integer, LayoutField> later) {
        long always = 0;
        long sometimes = 0;
        for (int at = group.number + 1; at < group.end; ) {
            LayoutField field = later.get(at);
            if (field == null || field.fixedBits().isEmpty()) {
                return OptionalLong.empty();
            }
            boolean follows = field.position() == Count.NONE || field.kind() == FieldKind.IDENTIFIER;
            if (follows && sometimes > always) {
                return OptionalLong.empty();
            }
            long end = (follows ? always : field.position()) + field.fixedBits().getAsLong();
            always = field.presence().terms().isEmpty() ? Math.max(always, end) : always;
            sometimes = Math.max(sometimes, end);
            at = field.end();
        }
        return sometimes > always ? OptionalLong.empty() : OptionalLong.of(always);
    }

    private Condition presence(Entry entry) {
        Cells<LayoutColumn> cells = entry.row.cells();
        if (!cells.has(IF)) {
            return Condition.ALWAYS;
        }
        SourceCell cell = SourceCell.of(cells, IF, IF_FORM);
        return ConditionReader.read(cells.text(IF), cell, (name, _) -> {
            Entry read = earlierNumber(name, entry, cell);
            return new Operand(read.value(), true, read.row.meaning().names());
        });
    }

    private Count count(Entry entry) {
        Cells<LayoutColumn> cells = entry.row.cells();
        String text = cells.text(COUNT);
        if (text.equals("?") && entry.row.kind().isOfBytes()) {
            throw cells.refusal(COUNT, "BYTES and STRING may be empty anyway", "Leave it empty");
        }
        if (!cells.has(COUNT) && !entry.row.kind().isOfBytes()) {
            return new Count.One();
        }
        if (!cells.has(COUNT) || text.equals("*") || text.equals("?")) {
            return new Count.Rest(text.equals("?"), Count.NONE, 0);
        }
        if (Numeral.isNumber(text)) {
            return new Count.Fixed(cells.whole(COUNT, 1, FieldRowReader.MOST_BITS));
        }
        SourceCell cell = SourceCell.of(cells, COUNT, COUNT_FORM);
        SizeFormula formula = SizeFormula.read(text, cell);
        Entry counter = earlierNumber(formula.name(), entry, cell);
        if (counter.row.value().isReal()) {
            throw cell.refusal(counter.path + " is not an integer");
        }
        return new Count.FromField(counter.number, formula.scaling());
    }

    private Optional<Measure> measure(Entry entry) {
        Cells<LayoutColumn> cells = entry.row.cells();
        Optional<ChecksumRule> rule = entry.row.checksum();
        SourceCell cell = SourceCell.of(cells, MEASURES, MEASURES_FORM);
        if (!cells.has(MEASURES)) {
            return rule.map(known -> allBefore(entry, known, cell));
        }
        SizeFormula formula = SizeFormula.read(cells.text(MEASURES), cell);
        String[] names = formula.name().split("\\.\\.", 2);
        Entry first = named(names[0], entry, cell);
        Entry last = named(names[names.length - 1], entry, cell);
        if (first.number > last.number || first.holds(last)) {
            throw cell.refusal(
                    first.path + " does not come before " + last.path, "Name the first field, then the last");
        }
        for (Entry end : List.of(first, last)) {
            if (!Objects.equals(end.array(), entry.array()) || end.row.kind() == FieldKind.IDENTIFIER) {
                throw cell.refusal(
                        end.path + " is an ID, or lies outside the array that holds " + entry.path,
                        "Measure fields of the message, within one element");
            }
        }
        if (rule.isPresent() && !formula.scaling().equals(Scaling.NONE)) {
            throw cell.refusal("a checksum covers whole fields", "Leave out the arithmetic");
        }
        return Optional.of(
                rule.isPresent()
                        ? new Measure.Sum(first.number, last.number, rule.get())
                        : new Measure.Length(first.number, last.number, formula.inverse()));
    }

    private Measure allBefore(Entry checksum, ChecksumRule rule, SourceCell cell) {
        List<Entry> before = entries.subList(0, checksum.number).stream()
                .filter(other ->
                        Objects.equals(other.parent, checksum.parent) && other.row.kind() != FieldKind.IDENTIFIER)
                .toList();
        if (before.isEmpty()) {
            throw cell.refusal("no field comes before this checksum", "Name the fields that it covers");
        }
        return new Measure.Sum(before.getFirst().number, before.getLast().number, rule);
    }

    private Entry earlierNumber(String name, Entry from, SourceCell cell) {
        Entry found = named(name, from, cell);
        if (found.number >= from.number) {
            throw cell.refusal(found.path + " does not come before " + from.path, "Name a field of an earlier row");
        }
        if (found.isArray() || found.row.kind() == FieldKind.GROUP) {
            throw cell.refusal(found.path + " is not a single number", "Name a field that is");
        }
        return found;
    }

    /** Looks in the row's own layout, and then in those that hold it. */
    private Entry named(String name, Entry from, SourceCell cell) {
        Entry found = null;
        for (Entry scope = from; found == null && scope != null; scope = scope.parent) {
            found = byPath.get(scope.parent == null ? name : scope.parent.path + "." + name);
        }
        if (found == null) {
            List<String> near = entries.stream()
                    .filter(other -> Objects.equals(other.parent, from.parent))
                    .map(other -> other.row.name())
                    .toList();
            throw cell.refusal("there is no field " + Problem.quote(name), Spelling.suggest(name, near));
        }
        Entry array = found.array();
        if (array != null && !array.holds(from)) {
            throw cell.refusal(found.path + " is in each element of " + array.path, "Name a field outside that array");
        }
        return found;
    }
}
