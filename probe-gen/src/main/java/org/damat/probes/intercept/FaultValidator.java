package org.damat.probes.intercept;

import static org.damat.probes.intercept.InterceptColumn.CAPACITY;
import static org.damat.probes.intercept.InterceptColumn.LENGTH;
import static org.damat.probes.intercept.InterceptColumn.SUCCESS;
import static org.damat.probes.intercept.InterceptColumn.WHEN;

import java.util.Collection;
import java.util.function.Predicate;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Effect;
import org.damat.faults.table.Cells;

/** Rejects a model whose faults could not be carried out at {@code message}. */
record FaultValidator(Cells<InterceptColumn> row, Signature signature, Interception.Message message) {
    void validate(FaultTable table, FaultModel model) {
        String name = model.name();
        if (model.takesAStruct()) {
            throw row.refusal(
                    InterceptColumn.FAULT_MODELS,
                    name + " names struct members, and a wrapper does not know the struct",
                    "Give its fields by DataItem");
        }
        boolean copied = message.buffer().declared().constant();
        if (message.length() == Interception.Length.UNKNOWN
                && (copied || table.modelsThatNeedALength().contains(name))) {
            throw row.refusal(
                    LENGTH,
                    copied ? "a const buffer is copied, which needs its length" : name + " needs the message's length",
                    "Name it, or declare the buffer as an array with its size");
        }
        validateMessageFaults(name, table);
    }

    private void validateMessageFaults(String name, FaultTable table) {
        Collection<Action> actions = table.actionsOf(name);
        Predicate<Predicate<Action>> has = which -> actions.stream().anyMatch(which);
        boolean lengthIsFixed = message.length() == Interception.Length.FIXED
                || (message.after() && message.length() == Interception.Length.ARGUMENT);
        boolean reorders = has.test(action -> action.kind() == Action.Kind.REORDER);
        boolean mayResize = table.modelsThatMayResize().contains(name);
        boolean mayLengthen = reorders
                || (mayResize && table.mutants().stream().anyMatch(mutant -> mayLengthen(table, mutant, name)))
                || has.test(action -> action.kind() == Action.Kind.REPLAY || action.kind() == Action.Kind.EXTEND);
        if (lengthIsFixed && (mayLengthen || mayResize || has.test(action -> action.kind() == Action.Kind.CUT))) {
            throw row.refusal(
                    LENGTH,
                    name + " has a fault that changes the length, which this call cannot pass on",
                    "Remove that fault, or probe elsewhere");
        }
        boolean duplicates = reorders || has.test(action -> action.kind() == Action.Kind.COPIES && action.first() > 1);
        boolean drops = reorders || has.test(action -> action.equals(Action.copies(0)));
        if (message.after()
                && (message.buffer().isMember() || message.isIndirect())
                && duplicates
                && message.isSource()) {
            throw row.refusal(
                    WHEN,
                    name + " duplicates messages, and after the call a duplicate would lack "
                            + (message.isIndirect() ? "its buffer" : "the struct's other members"),
                    "Put that fault on the sender");
        }
        boolean isCapacityUnknown = message.buffer().isMember()
                ? message.after() && !message.buffer().isInlineArray()
                : message.length() == Interception.Length.RESULT || message.isIndirect();
        if (isCapacityUnknown && message.capacity().isEmpty() && ((duplicates && message.isSource()) || mayLengthen)) {
            throw row.refusal(
                    CAPACITY,
                    name + " has a fault that delivers an earlier or a longer message, which must fit the buffer",
                    "Name the parameter that holds the buffer's size");
        }
        if (!message.after()
                && message.success().isEmpty()
                && !signature.result().type().equals("void")
                && drops) {
            throw row.refusal(
                    SUCCESS,
                    name + " drops messages, and the caller must be told that all went well",
                    "Write what the function then returns: length, or a number");
        }
    }

    /** Removing elements never lengthens a message. A new value may, as in a VARINT. */
    private static boolean mayLengthen(FaultTable table, Mutant mutant, String model) {
        return mutant.model().equals(model)
                && table.mayResize(mutant)
                && mutant.effect() instanceof Effect.Rule rule
                && !(rule.action().kind() == Action.Kind.RESIZE && rule.action().second() == 0);
    }
}
