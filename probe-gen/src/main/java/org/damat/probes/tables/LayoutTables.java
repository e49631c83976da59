package org.damat.probes.tables;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.layout.Measure;
import org.damat.faults.layout.Role;
import org.damat.faults.layout.Scaling;
import org.damat.faults.rule.ChecksumRule;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.FieldPath;
import org.jspecify.annotations.Nullable;

/** The rows of the runtimes' tables of layouts, in the order of the members of the structs in layout-types.h. */
public final class LayoutTables {
    /** In the order of their bits in a step's flags. */
    private enum Flag {
        AT_A_BYTE,
        CONSTANT,
        SIGNATURE,
        MAY_BE_CUT,
        BEGINS_CUT,
        ENDS_CUT,
        PLAIN,
        PLAIN_BYTES
    }

    private enum Counting {
        ONE,
        FIXED,
        COUNTED,
        REST,
        OPTIONAL
    }

    private enum MeasureKind {
        LENGTH,
        CHECKSUM,
        ELEMENTS
    }

    private final List<TableRow> terms;
    private final List<TableRow> steps = new ArrayList<>();
    private final List<TableRow> measures = new ArrayList<>();
    private final List<TableRow> layouts = new ArrayList<>();
    private final Map<TableRow, Integer> paths = new LinkedHashMap<>();
    private final Map<Layout, Integer> numbers = new HashMap<>();
    private final Map<List<TableRow>, TableRow> conditions = new HashMap<>();

    /** It adds the terms of its conditions to that list. */
    public LayoutTables(List<TableRow> terms) {
        this.terms = terms;
    }

    public List<TableRow> steps() {
        return steps;
    }

    public List<TableRow> measures() {
        return measures;
    }

    public List<TableRow> layouts() {
        return layouts;
    }

    public List<TableRow> paths() {
        return List.copyOf(paths.keySet());
    }

    /** The number of the layout's row, which is added if it is new. */
    public int numberOf(Layout layout) {
        return numbers.computeIfAbsent(layout, this::add);
    }

    private int add(Layout layout) {
        List<LayoutField> lengths = having(layout, field -> field.length().isPresent());
        List<LayoutField> checksums = having(layout, field -> field.checksum().isPresent());
        int firstMeasure = measures.size();
        layouts.add(TableRow.of(
                steps.size(),
                firstMeasure,
                layout.fields().size(),
                lengths.size(),
                lengths.size() + checksums.size(),
                lengths.stream().map(LayoutField::role).toList().indexOf(Role.ZEROS_CUT),
                layout.overallLength().map(lengths::indexOf).orElse(-1),
                layout.allowsBytesAfterItsEnd()));
        Stream.concat(lengths.stream(), checksums.stream()).forEach(holder -> measures.add(measure(layout, holder)));
        for (LayoutField field : layout.fields()) {
            int measure = -1;
            if (field.count() instanceof Count.FromField(int counter, Scaling scaling)) {
                measure = measures.size() - firstMeasure;
                Measure itself = new Measure.Length(field.number(), field.number(), scaling);
                measures.add(measure(MeasureKind.ELEMENTS, layout, layout.field(counter), itself));
            } else if (field.count() instanceof Count.Rest rest && rest.length() != Count.NONE) {
                measure = lengths.indexOf(layout.field(rest.length()));
            }
            steps.add(step(layout, field, measure));
        }
        return layouts.size() - 1;
    }

    private static List<LayoutField> having(Layout layout, Predicate<LayoutField> which) {
        return layout.fields().stream().filter(which).toList();
    }

    private static TableRow measure(Layout layout, LayoutField holder) {
        MeasureKind kind = holder.checksum().isPresent() ? MeasureKind.CHECKSUM : MeasureKind.LENGTH;
        return measure(kind, layout, holder, holder.measure().orElseThrow());
    }

    private static TableRow measure(MeasureKind kind, Layout layout, LayoutField holder, Measure measure) {
        Scaling scaling = measure instanceof Measure.Length length ? length.scaling() : Scaling.NONE;
        ChecksumRule rule =
                measure instanceof Measure.Sum sum ? sum.rule() : ChecksumRule.crc(1, 0, 0, false, false, 0);
        return TableRow.of(
                kind,
                holder.number(),
                measure.first(),
                measure.last(),
                layout.endOf(measure),
                layout.arrayAround(holder),
                scaling.factor(),
                scaling.addend(),
                scaling.divisor(),
                rule.kind(),
                rule.mirrorsResult(),
                rule.extraByte().orElse(-1),
                rule.polynomial(),
                rule.initial(),
                rule.finalXor());
    }

    private TableRow step(Layout layout, LayoutField field, int measure) {
        Counting counting = switch (field.count()) {
            case Count.One _ -> Counting.ONE;
            case Count.Fixed _ -> Counting.FIXED;
            case Count.FromField _ -> Counting.COUNTED;
            case Count.Rest rest -> rest.optional() ? Counting.OPTIONAL : Counting.REST;
        };
        int amount = switch (field.count()) {
            case Count.Fixed fixed -> fixed.elements();
            case Count.Rest rest -> rest.bitsAfter();
            default -> 0;
        };
        return TableRow.of(
                field.kind().isOfBytes() ? FieldKind.NUMBER : field.kind(),
                counting,
                flags(layout, field),
                field.value().bits(),
                field.value().encoding(),
                field.littleEndian(),
                depthOf(layout, field),
                field.end(),
                measure,
                field.position(),
                amount,
                condition(field.presence(), layout),
                condition(field.match(), layout));
    }

    private static int depthOf(Layout layout, LayoutField field) {
        int array = layout.arrayAround(field);
        return array == Count.NONE ? 0 : 1 + depthOf(layout, layout.field(array));
    }

    private static int flags(Layout layout, LayoutField field) {
        Optional<Measure.Length> cut = layout.lengthsAround(field).stream()
                .filter(length -> length.role() == Role.ZEROS_CUT)
                .findFirst()
                .flatMap(LayoutField::length);

        return bit(Flag.AT_A_BYTE, field.kind().isOfBytes() || field.kind() == FieldKind.VARINT)
                | bit(Flag.CONSTANT, field.role() == Role.CONSTANT)
                | bit(Flag.SIGNATURE, field.role() == Role.SIGNATURE)
                | bit(
                        Flag.MAY_BE_CUT,
                        cut.filter(range -> field.end() <= layout.endOf(range)).isPresent())
                | bit(
                        Flag.BEGINS_CUT,
                        cut.filter(range -> range.first() == field.number()).isPresent())
                | bit(
                        Flag.ENDS_CUT,
                        cut.filter(range -> range.last() == field.number()).isPresent())
                | bit(Flag.PLAIN, isPlainNumber(layout, field))
                | bit(Flag.PLAIN_BYTES, isPlainBytes(layout, field));
    }

    private static boolean alwaysFollows(Layout layout, LayoutField field) {
        return field.position() == Count.NONE && field.presence().terms().isEmpty() && !layout.mayBeCut(field);
    }

    private static boolean isPlainNumber(Layout layout, LayoutField field) {
        return field.kind() == FieldKind.NUMBER && field.count() instanceof Count.One && alwaysFollows(layout, field);
    }

    private static boolean isPlainBytes(Layout layout, LayoutField field) {
        if (!field.kind().isOfBytes() || !(field.count() instanceof Count.Rest rest) || rest.length() == Count.NONE) {
            return false;
        }
        LayoutField holder = layout.field(rest.length());
        return !rest.optional()
                && alwaysFollows(layout, field)
                && isPlainNumber(layout, holder)
                && holder.parent() == field.parent()
                && holder.value().bits() <= Short.SIZE
                && holder.value().encoding() == Field.Encoding.UNSIGNED
                && holder.length()
                        .equals(Optional.of(new Measure.Length(field.number(), field.number(), Scaling.NONE)));
    }

    private static int bit(Flag flag, boolean isSet) {
        return isSet ? 1 << List.of(Flag.values()).indexOf(flag) : 0;
    }

    /** The first and the end of its rows among the terms. Equal conditions share them. */
    TableRow condition(Condition condition, @Nullable Layout layout) {
        List<TableRow> rows = condition.terms().stream()
                .map(term -> TableRow.of(
                        field(term.field(), term.other(), layout),
                        term.mask(),
                        term.guard().lowest(),
                        term.guard().highest(),
                        term.negated(),
                        term.opensAlternative()))
                .toList();
        return conditions.computeIfAbsent(rows, _ -> {
            terms.addAll(rows);
            return TableRow.of(terms.size() - rows.size(), terms.size());
        });
    }

    /** A field of a layout has size 0, and the number of its path as its index. */
    TableRow field(Field field, @Nullable Field compared, @Nullable Layout layout) {
        if (field.place().path() == null || layout == null) {
            return TableRow.of(field);
        }
        int path = path(field, compared == null ? -1 : path(compared, -1, layout), layout);
        return TableRow.of(path, 1, 0, false, 0, field.bits(), field.encoding());
    }

    private int path(Field value, int compared, Layout layout) {
        FieldPath path = requireNonNull(value.place().path());
        LayoutField field = layout.field(path.field());
        List<Integer> indexes = new ArrayList<>(path.elements());
        int element = field.isArray() ? indexes.removeLast() : 0;
        indexes.addAll(Collections.nCopies(Layout.DEEPEST_ARRAYS - indexes.size(), 0));
        TableRow row = TableRow.of(
                field.number(),
                layout.arrayAround(field),
                layout.mayResize(path),
                compared,
                element,
                TableRow.of(indexes.toArray()));
        return paths.computeIfAbsent(row, _ -> paths.size());
    }

    /** Each table is its number of rows and then those. */
    public String inWords() {
        return TableRow.tablesInWords(List.of(terms, steps, measures, paths(), layouts));
    }
}
