package org.damat.faults.read;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.condition.Operand;
import org.damat.faults.condition.RealPatterns;
import org.damat.faults.condition.SourceCell;
import org.damat.faults.layout.ValueMeaning;
import org.damat.faults.model.Column;
import org.damat.faults.model.Definition;
import org.damat.faults.model.FaultClass;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.FieldPath;
import org.damat.faults.rule.Occurrence;
import org.damat.faults.table.Cells;
import org.damat.faults.table.Numeral;
import org.damat.faults.table.RequirementIds;
import org.damat.faults.wording.Text;

/** Reads one row that makes mutants, and finds all that is wrong with it. */
final class RowReader {
    private final Cells<Column> cells;
    private final ModelDraft model;
    private final Problems problems = new Problems();
    private final Map<Column, String> words = new EnumMap<>(Column.class);

    private RowReader(Cells<Column> cells, ModelDraft model) {
        this.cells = cells;
        this.model = model;
    }

    static Definition read(Cells<Column> cells, ModelDraft model) {
        // The last message has no next one, so to reorder them all would lose it.
        boolean reordersTheFirst = cells.text(Column.FAULT_CLASS).equalsIgnoreCase(FaultClass.REORDER.name())
                && !cells.has(Column.OCCURRENCE);
        return new RowReader(reordersTheFirst ? cells.with(Column.OCCURRENCE, "1") : cells, model).definition();
    }

    private Definition definition() {
        problems.check(() -> words.put(Column.FAULT_MODEL, ModelDraft.checkedName(cells, Column.FAULT_MODEL)));
        Optional<FaultClass> operator = problems.attempt(() ->
                cells.word(Column.FAULT_CLASS, List.of(FaultClass.values()), FaultClass::name, ChecksumReader.CLASS));
        boolean wholeMessage = operator.map(FaultClass::isOfWholeMessage)
                .orElse(!cells.has(model.layout().isPresent() ? Column.DATA_ITEM : Column.TYPE));
        Optional<Field> field = problems.attempt(
                () -> wholeMessage ? message() : item(operator.equals(Optional.of(FaultClass.RESIZE))));
        Map<Column, Numeral> numbers =
                operator.map(known -> numbers(known, field)).orElse(Map.of());
        Optional<Condition> when = field.flatMap(own -> problems.attempt(
                () -> new WhenReader(cells, model, Optional.of(own).filter(any -> !wholeMessage)).condition()));
        Optional<Occurrence> occurrence = problems.attempt(() -> OccurrenceReader.read(cells));
        if (cells.text(Column.WAIVER).matches("#[A-Z/0]+[!?]?")) {
            problems.add(new Problem(
                    cells.place(Column.WAIVER), "holds a spreadsheet's error", "Fix the formula, or empty the cell"));
        }
        problems.refuseIfAny();

        words.put(Column.FAULT_CLASS, operator.orElseThrow().name());
        noteTheRest(!occurrence.orElseThrow().equals(Occurrence.ALL));
        return new Definition(
                cells.row().line(),
                words,
                operator.get(),
                field.orElseThrow(),
                numbers,
                when.orElseThrow(),
                occurrence.get(),
                meaningOf(field.get()));
    }

    private Field item(boolean resizes) {
        if (model.layout().isEmpty()) {
            if (resizes) {
                throw cells.refusal(
                        Column.FAULT_CLASS,
                        "RESIZE needs a layout, and " + model.name() + " has none",
                        "Describe the message in the layouts table, or use TRUNCATE or EXTEND");
            }
            return new FieldReader(cells, model, words).field();
        }
        Stream.of(Column.SPAN, Column.TYPE, Column.BYTE_ORDER, Column.BIT_OFFSET, Column.BIT_WIDTH)
                .forEach(column -> cells.forbid(column, "the layout says where a field is, and of what type"));
        String fix = "Name a field of the layout";
        boolean isAField =
                model.layout().get().find(cells.text(Column.DATA_ITEM)).isPresent();
        String path = StringUtils.deleteWhitespace(
                isAField ? cells.text(Column.DATA_ITEM) : cells.required(Column.DATA_ITEM, fix));
        words.put(Column.DATA_ITEM, path);
        return new PathReader(model.layout().get(), SourceCell.of(cells, Column.DATA_ITEM, fix)).target(path, resizes);
    }

    private ValueMeaning meaningOf(Field field) {
        FieldPath path = field.place().path();
        return path == null || path.isWholeArray()
                ? ValueMeaning.NONE
                : model.layout().orElseThrow().field(path.field()).meaning();
    }

    /** A value of the field that is given by its name, such as ARMED or NaN. */
    private Optional<Numeral> namedValue(String text, Field field) {
        return RealPatterns.named(text, field)
                .or(() -> new Operand(field, true, meaningOf(field).names())
                        .valueNamed(text)
                        .map(value -> new Numeral(value, false, Numeral.plain(value))));
    }

    private Field message() {
        if (model.takesAStruct()) {
            String fix = "Put it in a model of its own, whose probe takes the message's bytes and length";
            throw cells.refusal(
                    Column.FAULT_CLASS, "a model with members cannot have a fault of the whole message", fix);
        }
        return Field.OF_MESSAGE;
    }

    private void noteTheRest(boolean onlySomeCalls) {
        model.nameOf(cells).ifPresent(name -> words.put(Column.NAME, oneLine(name)));
        if (cells.has(Column.BUFFER_TYPE) && !model.takesAStruct()) {
            words.put(Column.BUFFER_TYPE, model.element().spelling());
        }
        Stream.of(Column.LAYOUT, Column.PROBE)
                .filter(cells::has)
                .forEach(column -> words.put(column, cells.text(column)));
        if (cells.has(Column.WHEN)) {
            words.put(Column.WHEN, WhenReader.spelling(cells));
        }
        if (onlySomeCalls) {
            words.put(Column.OCCURRENCE, OccurrenceReader.spelling(cells));
        }
        // People fill such a column with "no" or a dash, and a waiver given by mistake would raise the score.
        if (cells.has(Column.WAIVER) && !cells.text(Column.WAIVER).matches("(?i)no|none|false|0|\\p{Pd}+")) {
            words.put(Column.WAIVER, oneLine(cells.text(Column.WAIVER)));
        }
        List<String> requirements = RequirementIds.in(cells.text(Column.REQUIREMENT));
        if (!requirements.isEmpty()) {
            words.put(Column.REQUIREMENT, RequirementIds.cell(requirements));
        }
    }

    private static String oneLine(String text) {
        return StringUtils.normalizeSpace(Text.printable(text));
    }

    private Map<Column, Numeral> numbers(FaultClass operator, Optional<Field> field) {
        Map<Column, Numeral> numbers = new EnumMap<>(Column.class);
        List<Column> used = operator.parameters();
        for (Column column : Column.PARAMETERS) {
            Optional<Numeral> number = Optional.empty();
            if (used.contains(column)) {
                number = problems.attempt(() -> parameter(column, operator, field));
            } else if (Numeral.isNumber(cells.text(column))) {
                // It means nothing to this operator, but stays in the mutants table.
                number = new Problems().attempt(() -> cells.numeral(column, ""));
            }
            number.ifPresent(found -> numbers.put(column, found));
        }
        Numeral min = numbers.get(Column.MIN);
        Numeral max = numbers.get(Column.MAX);
        if (used.contains(Column.MIN)
                && min != null
                && max != null
                && min.value().compareTo(max.value()) > 0) {
            problems.add(new Problem(cells.place(Column.MIN), min + " is above Max, " + max, "Swap them"));
        }
        return numbers;
    }

    private Numeral parameter(Column column, FaultClass operator, Optional<Field> field) {
        Optional<Numeral> named = field.filter(_ -> operator == FaultClass.IV && !Numeral.isNumber(cells.text(column)))
                .flatMap(own -> namedValue(cells.text(column), own));
        if (named.isPresent()) {
            return named.get();
        }
        Cells<Column> given = operator.countsOneByDefault() && !cells.has(column) ? cells.with(column, "1") : cells;
        Numeral number = given.numeral(column, operator + " needs a number here");
        boolean real = field.map(Field::isReal).orElse(true);
        if (!number.isWhole() && (!real || operator.counts())) {
            String fix = "Write a whole number" + (operator.counts() ? "" : ", or use Type FLOAT or DOUBLE");
            throw cells.refusal(column, number + " is fractional", fix);
        }
        if (column == Column.STATE && number.value().abs().compareTo(BigDecimal.ONE) > 0) {
            throw cells.refusal(
                    column, number + " is not a state", "Write 0 to flip only 0 bits, 1 for only 1 bits or -1 for any");
        }
        // IV writes its bits as they are, so they need not stand for a number.
        return field.isEmpty() || operator.counts() || operator == FaultClass.IV
                ? number
                : RealPatterns.asNumber(number, field.get(), cells.place(column));
    }
}
