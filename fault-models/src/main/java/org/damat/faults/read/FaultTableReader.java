package org.damat.faults.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.layout.Layouts;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Column;
import org.damat.faults.model.Definition;
import org.damat.faults.model.FaultModel;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Lowering;
import org.damat.faults.model.Mutant;
import org.damat.faults.model.SharedProbe;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.table.Cells;
import org.damat.faults.table.TableFile;
import org.damat.faults.table.TableHeader;

/** Reads a fault-model table into mutants, or refuses it with all of its problems. */
public final class FaultTableReader {
    private static final List<Column> REQUIRED = List.of(Column.FAULT_MODEL, Column.FAULT_CLASS);

    private FaultTableReader() {}

    public static TableFile open(Path file, String setting) {
        return TableHeader.open(file, setting, Column.ALL, REQUIRED);
    }

    public static FaultTable read(TableFile file, BufferLayout layout) {
        return read(file, layout, Optional.empty());
    }

    public static FaultTable read(TableFile file, BufferLayout layout, Optional<Layouts> layouts) {
        Problems problems = new Problems();
        TableHeader<Column> header =
                TableHeader.find(file, layouts.isPresent() ? Column.WITH_LAYOUTS : Column.ALL, REQUIRED);
        List<Cells<Column>> rows = header.body(problems);
        Map<String, ModelDraft> drafts = drafts(rows, layout, layouts, problems);
        Set<String> withMutants = rows.stream()
                .filter(row -> !ChecksumReader.isChecksum(row))
                .map(FaultTableReader::modelOf)
                .collect(toSet());
        List<Definition> definitions = new ArrayList<>();
        for (Cells<Column> row : rows) {
            ModelDraft model = drafts.get(modelOf(row));
            problems.check(() -> requireItsOwnProbe(row, withMutants));
            if (model != null && ChecksumReader.isChecksum(row)) {
                problems.check(() -> model.add(ChecksumReader.read(row, model), row));
            } else if (model != null) {
                problems.check(() -> definitions.add(RowReader.read(row, model)));
            }
        }
        problems.refuseIfAny();
        List<ModelDraft> used = definitions.stream()
                .map(Definition::model)
                .distinct()
                .map(name -> requireNonNull(drafts.get(name)))
                .toList();
        List<SharedProbe> probes = SharedProbes.of(used, problems);
        problems.refuseIfAny();
        List<FaultModel> models = used.stream().map(ModelDraft::model).toList();
        return new FaultTable(header, layout, layouts, models, probes, mutants(definitions));
    }

    static String modelOf(Cells<Column> row) {
        return row.text(Column.FAULT_MODEL);
    }

    /** By name. One that cannot be drafted is absent, and its problem is noted. */
    static Map<String, ModelDraft> drafts(
            List<Cells<Column>> rows, BufferLayout layout, Optional<Layouts> layouts, Problems problems) {
        Map<String, ModelDraft> drafts = new HashMap<>();
        rows.stream()
                .collect(groupingBy(FaultTableReader::modelOf, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, own) -> problems.check(() -> drafts.put(name, new ModelDraft(own, layout, layouts))));
        return drafts;
    }

    private static void requireItsOwnProbe(Cells<Column> row, Set<String> models) {
        String name = modelOf(row);
        if (!models.contains(name)) {
            throw row.refusal(
                    Column.FAULT_MODEL,
                    Problem.quote(name) + " has only a checksum",
                    "Check its spelling, or add a fault to it");
        }
        if (name.endsWith("_n") && models.contains(StringUtils.left(name, name.length() - 2))) {
            throw row.refusal(
                    Column.FAULT_MODEL,
                    "mutate_FM_" + name + " is already another model's probe with a length",
                    "Rename it");
        }
    }

    private static List<Mutant> mutants(List<Definition> definitions) {
        List<Mutant> mutants = new ArrayList<>();
        Map<String, Integer> seen = new HashMap<>();
        for (Definition row : definitions) {
            String meaning = row.meaning();
            int copy = seen.merge(meaning, 1, Integer::sum) - 1;
            for (int part = 0; part < row.faultClass().mutantsPerRow(); part++) {
                mutants.add(new Mutant(
                        mutants.size(), row, part, meaning + "/" + part + "/" + copy, Lowering.lower(row, part)));
            }
        }
        return mutants;
    }
}
