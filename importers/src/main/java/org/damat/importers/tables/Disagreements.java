package org.damat.importers.tables;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.layout.Layouts;
import org.damat.faults.table.TableFile;
import org.damat.faults.wording.Text;

/** Compares the user's layouts with what their source says now. It compares meanings, so a table may be saved in any way. */
public final class Disagreements {
    private Disagreements() {}

    /** Each names its line in the user's table. Layouts that {@code choice} does not pick are not looked at. */
    public static List<String> between(Layouts users, ImportedTables imported, String choice) {
        List<String> found = new ArrayList<>();
        TableFile file = users.file();
        for (Layout expected : imported.layouts().messages()) {
            users.find(expected.name())
                    .ifPresentOrElse(
                            actual -> compare(actual, expected, file, found),
                            () -> found.add(file.name() + ": the message " + expected.name() + " is missing"));
        }
        for (Layout actual : users.messages()) {
            if (ImportedTables.isChosen(actual.name(), choice)
                    && imported.layouts().find(actual.name()).isEmpty()) {
                found.add(file.place(actual.field(0).line()) + ": the source has no message " + actual.name());
            }
        }
        return found;
    }

    private static void compare(Layout actual, Layout expected, TableFile file, List<String> found) {
        List<String> actualPaths =
                actual.fields().stream().map(LayoutField::path).toList();
        List<String> expectedPaths =
                expected.fields().stream().map(LayoutField::path).toList();
        if (!actualPaths.equals(expectedPaths)) {
            List<String> missing = expectedPaths.stream()
                    .filter(path -> actual.find(path).isEmpty())
                    .toList();
            List<String> extra = actualPaths.stream()
                    .filter(path -> expected.find(path).isEmpty())
                    .toList();
            String what = Stream.of(
                            missing.isEmpty() ? "" : "lacks " + Text.some(missing, 5),
                            extra.isEmpty() ? "" : "has " + Text.some(extra, 5) + ", unlike the source")
                    .filter(part -> !part.isEmpty())
                    .collect(joining(" and "));
            found.add(file.place(actual.field(0).line()) + ": " + actual.name() + " "
                    + StringUtils.defaultIfEmpty(what, "has its fields in another order"));
            return;
        }
        for (LayoutField field : actual.fields()) {
            List<String> columns = differingColumns(field, expected.field(field.number()));
            if (!columns.isEmpty()) {
                found.add(file.place(field.line()) + ": " + actual.name() + "." + field.path()
                        + " differs from the source in " + String.join(", ", columns));
            }
        }
    }

    /** Users may add what no source says: a Role, and that a field is a length or a checksum. */
    private static List<String> differingColumns(LayoutField actual, LayoutField expected) {
        Map<String, Function<LayoutField, Object>> aspects = new LinkedHashMap<>();
        aspects.put("Type", field -> List.of(field.kind(), field.value().encoding()));
        aspects.put("Bits", field -> field.value().bits());
        aspects.put("Count", field -> field.count() instanceof Count.Rest ? "*" : field.count());
        aspects.put("ByteOrder", LayoutField::littleEndian);
        aspects.put("Position", LayoutField::position);
        aspects.put("If", LayoutField::presence);
        aspects.put("Match", LayoutField::match);
        aspects.put("Measures or ExtraByte", field -> expected.measure().isEmpty() ? "" : field.measure());
        aspects.put("Valid", field -> field.meaning().valid());
        aspects.put(
                "Names or Flags",
                field -> List.of(field.meaning().names(), field.meaning().flags()));
        aspects.put(
                "Unit, Scale or Offset",
                field -> List.of(
                        field.meaning().unit(),
                        field.meaning().scale(),
                        field.meaning().offset()));
        return aspects.entrySet().stream()
                .filter(aspect -> !aspect.getValue()
                        .apply(actual)
                        .equals(aspect.getValue().apply(expected)))
                .map(Map.Entry::getKey)
                .toList();
    }
}
