package org.damat.faults.read;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.model.Column;
import org.damat.faults.model.SharedProbe;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.rule.Condition;
import org.damat.faults.table.Cells;

/** Gathers the models that have the same name in the Probe column. */
public final class SharedProbes {
    private SharedProbes() {}

    static List<SharedProbe> of(List<ModelDraft> models, Problems problems) {
        Set<String> names = models.stream().map(ModelDraft::name).collect(toSet());
        Map<String, List<Integer>> members = new LinkedHashMap<>();
        Map<List<Object>, ModelDraft> byMatches = new HashMap<>();
        for (int number = 0; number < models.size(); number++) {
            ModelDraft model = models.get(number);
            if (model.probeRow().isEmpty()) {
                continue;
            }
            Cells<Column> row = model.probeRow().get();
            String name = row.text(Column.PROBE);
            members.computeIfAbsent(name, _ -> new ArrayList<>()).add(number);
            problems.check(() -> requireFreeName(row, names));
            Layout layout = model.layout().orElseThrow();
            ModelDraft twin = byMatches.putIfAbsent(List.of(name, matchesOf(layout)), model);
            if (twin != null && !twin.layout().equals(model.layout())) {
                problems.add(new Problem(
                        row.place(Column.PROBE),
                        "the probe cannot tell " + model.name() + " from " + twin.name()
                                + ", since their layouts match the same messages",
                        "Give each layout a Match of its own, or give the models different probes"));
            }
        }
        return members.entrySet().stream()
                .map(entry -> new SharedProbe(entry.getKey(), List.copyOf(entry.getValue())))
                .toList();
    }

    private static void requireFreeName(Cells<Column> row, Set<String> models) {
        String name = ModelDraft.checkedName(row, Column.PROBE);
        if (Stream.of(name, name + "_n", name + "_id").anyMatch(models::contains)) {
            throw row.refusal(
                    Column.PROBE, "mutate_FM_" + name + " is already a model's own probe", "Use another name");
        }
    }

    /** Equal for two layouts that one probe cannot tell apart. */
    public static Set<List<Object>> matchesOf(Layout layout) {
        Map<Integer, Long> starts = layout.fixedStarts();
        return layout.fields().stream()
                .filter(LayoutField::hasMatch)
                .map(field -> List.<Object>of(
                        field.kind(),
                        starts.containsKey(field.number())
                                ? starts.get(field.number())
                                : field.path() + field.position(),
                        field.value().bits(),
                        field.littleEndian(),
                        field.match().terms().stream()
                                .map(Condition.Term::guard)
                                .toList()))
                .collect(toSet());
    }
}
