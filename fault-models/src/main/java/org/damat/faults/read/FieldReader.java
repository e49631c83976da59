package org.damat.faults.read;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Column;
import org.damat.faults.model.ElementType;
import org.damat.faults.model.FaultModel;
import org.damat.faults.problem.Problems;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;
import org.damat.faults.table.Cells;

/** Reads the cells that say where a row's field is. It leaves their standard spelling in {@code words}. */
record FieldReader(Cells<Column> cells, ModelDraft model, Map<Column, String> words) {
    Field field() {
        Problems problems = new Problems();
        Optional<Place> elements = model.takesAStruct() ? Optional.empty() : problems.attempt(() -> place(0));
        Optional<ItemType> read =
                problems.attempt(() -> cells.word(Column.TYPE, List.of(ItemType.values()), ItemType::name));
        problems.refuseIfAny();
        ItemType type = read.orElseThrow();
        words.put(Column.TYPE, type.name());
        Place place = elements.orElseGet(() -> member(type));

        int itemBits = place.span() * place.elementBits();
        int shift = cells.has(Column.BIT_OFFSET) ? noted(Column.BIT_OFFSET, 0, itemBits - 1) : 0;
        int width = cells.has(Column.BIT_WIDTH) ? noted(Column.BIT_WIDTH, 1, itemBits - shift) : itemBits - shift;
        int bits = type.isReal() ? realBits(type, place, width) : width;
        boolean part = cells.has(Column.BIT_OFFSET) || cells.has(Column.BIT_WIDTH);
        return new Field(place, shift, bits, type.encoding(model.element(), bits, part));
    }

    /** {@code usualSpan} stands in for an empty Span, unless it is 0. */
    Place place(int usualSpan) {
        ElementType element = model.element();
        Problems problems = new Problems();
        Optional<Integer> item =
                problems.attempt(() -> noted(Column.DATA_ITEM, -BufferLayout.MAX_INDEX, BufferLayout.MAX_INDEX));
        Optional<Integer> span =
                problems.attempt(() -> usualSpan > 0 && !cells.has(Column.SPAN) ? usualSpan : span(element));
        Optional<Boolean> littleEndian = problems.attempt(this::isLittleEndian);
        problems.refuseIfAny();
        if (item.orElseThrow() < 0 && item.get() + span.orElseThrow() > 0) {
            String what = "Span " + span.get() + " from " + item.get() + " runs past the end";
            throw cells.refusal(Column.DATA_ITEM, what, "The last element is -1, so write -" + span.get() + " or less");
        }
        return new Place(model.index(item.get()), span.orElseThrow(), element.bits(), littleEndian.orElseThrow());
    }

    private int span(ElementType element) {
        int span = noted(Column.SPAN, 1, BufferLayout.MAX_INDEX);
        if ((long) span * element.bits() > Long.SIZE) {
            String fix = "Use a Span of at most " + Long.SIZE / element.bits() + ", or correct buffer_type";
            throw cells.refusal(Column.SPAN, size(span) + ", and an item has 64 at most", fix);
        }
        return span;
    }

    private String size(int span) {
        return "Span " + span + " of " + model.element().spelling() + " makes "
                + (long) span * model.element().bits() + " bits";
    }

    private boolean isLittleEndian() {
        boolean little = cells.has(Column.BYTE_ORDER)
                && cells.word(Column.BYTE_ORDER, List.of("BE", "LE"), word -> word)
                        .equals("LE");
        if (little) {
            words.put(Column.BYTE_ORDER, "LE");
        }
        return little;
    }

    private Place member(ItemType type) {
        String path = cells.required(Column.MEMBER, "Other rows of this model name members, so this one must too");
        cells.forbid(Column.DATA_ITEM, "a row names either a member or a data item");
        if (isLittleEndian()) {
            throw cells.refusal(Column.BYTE_ORDER, "a member is read as the number that C sees", "Leave it empty");
        }
        words.put(Column.MEMBER, path);
        FaultModel.Conversion conversion =
                type.isReal() ? FaultModel.Conversion.valueOf(type.name()) : FaultModel.Conversion.INTEGER;
        return model.member(path, conversion, cells, Column.MEMBER);
    }

    private int realBits(ItemType type, Place place, int width) {
        int needed = type == ItemType.FLOAT ? Float.SIZE : Double.SIZE;
        if ((cells.has(Column.BIT_WIDTH) && width != needed) || (cells.has(Column.BIT_OFFSET) && width < needed)) {
            throw cells.refusal(
                    Column.BIT_WIDTH,
                    "the field has " + width + " bits, and " + type + " needs " + needed,
                    "Correct it");
        }
        if (width < needed || (model.element().encoding() == Field.Encoding.REAL && width > needed)) {
            String fix = place.elementBits() > needed ? "Use Type DOUBLE" : "Use Span " + needed / place.elementBits();
            throw cells.refusal(Column.SPAN, size(place.span()) + ", and " + type + " needs " + needed, fix);
        }
        return needed;
    }

    private int noted(Column column, int least, int greatest) {
        int number = cells.whole(column, least, greatest);
        words.put(column, Integer.toString(number));
        return number;
    }
}
