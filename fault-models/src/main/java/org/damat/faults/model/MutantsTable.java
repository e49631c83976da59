package org.damat.faults.model;

import java.util.List;
import java.util.stream.Stream;

/** The table with a row for each mutant: its id, the eleven columns, and any optional ones that are in use. */
public final class MutantsTable {
    public static final List<String> TITLES =
            Stream.concat(Stream.of("MutationOpt"), Column.TITLES.stream()).toList();

    private MutantsTable() {}

    /** Under {@link #TITLES}. */
    public static List<String> cells(Mutant mutant) {
        return CsvOutput.joined(List.of(Integer.toString(mutant.id())), cells(mutant, Column.CLASSIC));
    }

    public static List<String> cells(Mutant mutant, List<Column> columns) {
        return columns.stream().map(mutant.definition()::cell).toList();
    }

    public static String csv(FaultTable table) {
        List<Column> optional = table.optionalColumns();
        return CsvOutput.of(
                CsvOutput.joined(TITLES, Column.titles(optional)),
                table.mutants().stream().map(mutant -> CsvOutput.joined(cells(mutant), cells(mutant, optional))));
    }
}
