package org.damat.faults.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.damat.faults.table.TableFile;
import org.damat.faults.table.TableHeader;

/**
 * Rows laid out like a table that is already there, so that they can be pasted into it.
 *
 * @param lines the header, with any new columns at its end, and then the rows
 */
public record NewRows(List<String> lines, List<Column> newColumns) {
    /** For a table that has yet to be written. */
    public static NewRows standard(List<Map<Column, String>> rows) {
        return of(
                TableHeader.find(new TableFile("", String.join(",", Column.TITLES)), Column.ALL, Column.CLASSIC), rows);
    }

    static NewRows of(TableHeader<Column> header, List<Map<Column, String>> rows) {
        List<Column> lacking = Stream.of(Column.values())
                .filter(column -> !header.has(column) && rows.stream().anyMatch(row -> row.containsKey(column)))
                .toList();
        Stream<List<String>> body = rows.stream().map(row -> {
            List<String> cells =
                    new ArrayList<>(Collections.nCopies(header.row().cells().size(), ""));
            header.positions().forEach((column, position) -> cells.set(position, row.getOrDefault(column, "NA")));
            lacking.forEach(column -> cells.add(row.getOrDefault(column, "NA")));
            return cells;
        });
        Stream<List<String>> titles = Stream.of(CsvOutput.joined(header.row().cells(), Column.titles(lacking)));
        return new NewRows(
                CsvOutput.of(Stream.concat(titles, body), header.separator())
                        .lines()
                        .toList(),
                lacking);
    }

    /** What to add before pasting: "ByteOrder to the end of the header". */
    public String headerAdvice() {
        return String.join(" and ", Column.titles(newColumns)) + " to the end of the header";
    }
}
