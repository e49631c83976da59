package org.damat.probes.intercept;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.faults.table.Cells;

/** Reads a cell that names a parameter, or a member of one: {@code size}, {@code 3} or {@code frame->payload.size}. */
record OperandReader(Cells<InterceptColumn> row, Signature signature) {
    Operand read(InterceptColumn column, String text) {
        List<String> names = List.of(text.strip().split("\\s*(\\.|->)\\s*", -1));
        int parameter = parameter(column, names.getFirst());
        Declared root = signature.parameters().get(parameter);
        Declared reached = root;
        List<Integer> members = new ArrayList<>();
        for (String name : names.subList(1, names.size())) {
            Struct struct = structOf(column, reached, members.isEmpty());
            int at = struct.names().indexOf(name);
            if (name.isEmpty() || at < 0) {
                throw row.refusal(
                        column,
                        "the struct has no member " + Problem.quote(name),
                        Spelling.suggest(name, struct.names()));
            }
            members.add(at);
            reached = struct.members().get(at).declared();
        }
        return new Operand(parameter, List.copyOf(members), root, reached);
    }

    Operand integer(InterceptColumn column) {
        Operand operand = read(column, row.text(column));
        if (!operand.declared().isInteger()) {
            throw row.refusal(
                    column,
                    "that " + (operand.isMember() ? "member" : "parameter") + " is no integer",
                    column == InterceptColumn.LENGTH
                            ? "For a pointer to the length, write *" + row.text(column)
                            : "Name one that is");
        }
        return operand;
    }

    private Struct structOf(InterceptColumn column, Declared holder, boolean isAParameter) {
        if (holder.pointer() && !isAParameter) {
            throw row.refusal(
                    column,
                    holder.name() + " is a pointer or an array inside a struct, and damat does not follow those",
                    "Intercept a function that takes the inner struct itself");
        }
        return holder.struct()
                .orElseThrow(() -> row.refusal(
                        column,
                        "damat does not know the members of " + Problem.quote(holder.name()),
                        "Define its struct in the Types column"));
    }

    private int parameter(InterceptColumn column, String text) {
        int operand = StringUtils.isNumeric(text) ? NumberUtils.toInt(text) - 1 : signature.indexOf(text);
        if (text.isEmpty() || operand < 0 || operand >= signature.parameters().size()) {
            throw row.refusal(
                    column,
                    "the signature has no parameter " + Problem.quote(text),
                    "Write its name, or its position from 1");
        }
        return operand;
    }
}
