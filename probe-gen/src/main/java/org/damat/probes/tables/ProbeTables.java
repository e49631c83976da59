package org.damat.probes.tables;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.faults.layout.Layout;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Checksum;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Effect;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Guard;
import org.damat.faults.rule.Occurrence;
import org.damat.faults.rule.Place;

/** The rows of the runtimes' tables, in the order of the members of the C structs. */
public record ProbeTables(
        List<TableRow> models,
        List<TableRow> items,
        List<TableRow> mutants,
        List<TableRow> terms,
        List<TableRow> occurrences,
        List<TableRow> checksums,
        LayoutTables layouts,
        List<Integer> layoutOfModel,
        List<ProbeModels> probes,
        int memoryCount) {

    /** The action of a mutant that is invalid. */
    private enum Idle {
        NOTHING
    }

    public static ProbeTables of(FaultTable table) {
        return new Builder(table).tables();
    }

    /** Whether every parameter of every mutant fits 32 bits. */
    public boolean hasNarrowParameters() {
        return mutants.stream()
                .flatMap(row -> row.members().stream().skip(1))
                .allMatch(member -> !(member instanceof Long word) || word >>> Integer.SIZE == 0);
    }

    /** Whether the number of every row fits 16 bits. */
    public boolean hasNarrowIndexes() {
        return Stream.of(models, mutants, terms, checksums).allMatch(rows -> rows.size() < Short.MAX_VALUE);
    }

    /** For the Java runtime: each table is its number of rows and then those. */
    public String inWords() {
        List<TableRow> modelLayouts =
                layoutOfModel.stream().map(layout -> TableRow.of(layout)).toList();
        List<TableRow> probeRows = probes.stream()
                .map(probe -> probe.row(TableRow.tablesInWords(List.of(probe.choices()))))
                .toList();
        return layouts.inWords() + " "
                + TableRow.tablesInWords(
                        List.of(occurrences, checksums, items, models, mutants, modelLayouts, probeRows));
    }

    /** Those of all the probes, one after the other. */
    public List<TableRow> choices() {
        return probes.stream().flatMap(probe -> probe.choices().stream()).toList();
    }

    public List<TableRow> probesInC() {
        List<TableRow> rows = new ArrayList<>();
        int first = 0;
        for (ProbeModels probe : probes) {
            rows.add(probe.row("damat_choices + " + first));
            first += probe.choices().size();
        }
        return rows;
    }

    private static final class Builder {
        private final FaultTable table;
        private final int[] firstMutants;
        private final List<TableRow> terms = new ArrayList<>();
        private final List<TableRow> occurrences = new ArrayList<>();
        private final List<TableRow> checksums = new ArrayList<>();
        private final LayoutTables layouts = new LayoutTables(terms);
        private int memories = 1;
        private int itemsSoFar;

        Builder(FaultTable table) {
            this.table = table;
            firstMutants = new int[table.items().size()];
            Arrays.fill(firstMutants, -1);
        }

        ProbeTables tables() {
            // Backwards, so that each mutant can point to the next one on its item.
            Deque<TableRow> mutants = new ArrayDeque<>();
            for (int id = table.mutants().size() - 1; id >= 0; id--) {
                mutants.addFirst(mutant(table.mutants().get(id)));
            }
            List<TableRow> items =
                    IntStream.range(0, firstMutants.length).mapToObj(this::item).toList();
            List<TableRow> models = IntStream.range(0, table.models().size())
                    .mapToObj(this::model)
                    .toList();
            List<Integer> layoutOfModel = table.models().stream()
                    .map(model -> model.layout().map(layouts::numberOf).orElse(-1))
                    .toList();
            return new ProbeTables(
                    models,
                    items,
                    List.copyOf(mutants),
                    terms,
                    occurrences,
                    checksums,
                    layouts,
                    layoutOfModel,
                    ProbeModels.allOf(table),
                    memories);
        }

        private TableRow mutant(Mutant mutant) {
            if (!(mutant.effect() instanceof Effect.Rule rule)) {
                return TableRow.of(0, 0, 0, 0, 0, 0, 0, -1, 0, -1, Idle.NOTHING);
            }
            int item = table.itemOf(mutant);
            int next = firstMutants[item];
            firstMutants[item] = mutant.id();
            Field field = mutant.definition().field();
            Guard guard = field.equals(Field.OF_MESSAGE) ? new Guard(0, 0) : rule.guard();
            Action action = rule.action();
            // Integer operands wrap in the field's width, so their upper bits need no room.
            long kept = !field.isReal() && action.isArithmetic() ? field.mask() : -1;
            int occurrence = occurrence(mutant.definition().occurrence());
            boolean remembers = EnumSet.of(Action.Kind.HOLD, Action.Kind.REPLAY, Action.Kind.REORDER)
                    .contains(action.kind());
            int memory = remembers || occurrence >= 0 ? memories++ : 0;
            return TableRow.of(
                    mutant.salt(),
                    guard.lowest(),
                    guard.highest(),
                    action.first() & kept,
                    action.second() & kept,
                    action.third() & kept,
                    item,
                    next,
                    memory,
                    occurrence,
                    action.kind());
        }

        private int occurrence(Occurrence calls) {
            if (calls.equals(Occurrence.ALL)) {
                return -1;
            }
            occurrences.add(TableRow.of(calls.first(), calls.last(), calls.step(), calls.chance()));
            return occurrences.size() - 1;
        }

        private TableRow item(int number) {
            FaultTable.Item item = table.items().get(number);
            Layout layout = table.models().get(item.model()).layout().orElse(null);
            return TableRow.of(
                    layouts.field(item.field(), null, layout),
                    layouts.condition(item.when(), layout),
                    item.model(),
                    firstMutants[number],
                    item.selective());
        }

        private TableRow model(int number) {
            FaultModel model = table.models().get(number);
            int firstItem = itemsSoFar;
            int extent = 0;
            for (;
                    itemsSoFar < table.items().size()
                            && table.items().get(itemsSoFar).model() == number;
                    itemsSoFar++) {
                FaultTable.Item item = table.items().get(itemsSoFar);
                Place place = item.field().place();
                boolean alwaysRead =
                        item.when().equals(Condition.ALWAYS) && !model.takesAStruct() && place.path() == null;
                extent = Math.max(extent, alwaysRead ? place.index() + place.span() : 0);
            }
            int firstChecksum = checksums.size();
            for (Checksum checksum : model.checksums()) {
                checksums.add(TableRow.of(checksum, layouts.condition(checksum.when(), null)));
            }
            return TableRow.of(
                    TableRow.of(firstItem, itemsSoFar),
                    TableRow.of(firstChecksum, checksums.size()),
                    extent,
                    model.element().bits() / Byte.SIZE,
                    model.takesAStruct());
        }
    }
}
