package org.damat.probes.header;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.Role;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Checksum;
import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Effect;
import org.damat.faults.rule.Field;

/**
 * What of the C runtime a table needs. The rest is left out, since flash is scarce.
 *
 * @param actionMask a bit for each action, in the order of the runtime's constants
 * @param narrowFields whether 32 bits hold all that is ever read at once
 * @param mostSteps the fields of the largest layout, or 0 if no model has one
 */
public record RuntimeParts(
        int actionMask,
        boolean narrowFields,
        boolean realArithmetic,
        boolean messageFaults,
        boolean replays,
        boolean delays,
        boolean spareRoom,
        boolean reorders,
        int mostSteps,
        boolean signatures) {
    public boolean layouts() {
        return mostSteps > 0;
    }

    static RuntimeParts of(FaultTable table) {
        List<Action.Kind> kinds = List.of(Action.Kind.values());
        Set<Action.Kind> used = EnumSet.noneOf(Action.Kind.class);
        List<Layout> layouts = table.models().stream()
                .flatMap(model -> model.layout().stream())
                .toList();
        boolean messageFaults = !layouts.isEmpty();
        boolean reals = table.models().stream()
                .flatMap(model -> model.members().stream())
                .anyMatch(member -> member.conversion() != FaultModel.Conversion.INTEGER);
        for (Mutant mutant : table.mutants()) {
            if (mutant.effect() instanceof Effect.Rule rule) {
                Action action = rule.action();
                used.add(action.kind());
                messageFaults |= action.isOfWholeMessage();
                reals |= mutant.definition().field().isReal()
                        && (action.isArithmetic() || action.kind() == Action.Kind.DRAW);
            }
        }
        return new RuntimeParts(
                used.stream().mapToInt(kind -> 1 << kinds.indexOf(kind)).sum(),
                layouts.isEmpty() && hasNarrowFields(table),
                reals,
                messageFaults,
                used.contains(Action.Kind.REPLAY),
                used.contains(Action.Kind.DELAY),
                !layouts.isEmpty() || used.contains(Action.Kind.EXTEND) || used.contains(Action.Kind.REORDER),
                used.contains(Action.Kind.REORDER),
                layouts.stream()
                        .mapToInt(layout -> layout.fields().size())
                        .max()
                        .orElse(0),
                layouts.stream()
                        .flatMap(layout -> layout.fields().stream())
                        .anyMatch(field -> field.role() == Role.SIGNATURE));
    }

    private static boolean hasNarrowFields(FaultTable table) {
        Stream<Condition> conditions = Stream.concat(
                table.items().stream().map(FaultTable.Item::when),
                table.models().stream()
                        .flatMap(model -> model.checksums().stream())
                        .map(Checksum::when));
        Stream<Field> fields = Stream.concat(
                table.items().stream().map(FaultTable.Item::field),
                conditions.flatMap(when -> when.terms().stream()).map(Condition.Term::field));
        return table.models().stream().allMatch(model -> model.element().bits() <= Integer.SIZE)
                && fields.map(Field::place).allMatch(place -> place.span() * place.elementBits() <= Integer.SIZE);
    }
}
