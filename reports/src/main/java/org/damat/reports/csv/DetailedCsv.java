package org.damat.reports.csv;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;
import org.damat.faults.model.Column;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.model.MutantsTable;
import org.damat.reports.review.Finding;
import org.damat.reports.review.FindingColumn;
import org.damat.reports.review.Review;

/** A row for each mutant, with its verdict, evidence and advice. */
public final class DetailedCsv {
    /** The columns that classic's final table has too. */
    static final List<String> CLASSIC_TITLES = CsvOutput.joined(MutantsTable.TITLES, List.of("Status", "Application"));

    private static final List<String> MORE_TITLES =
            Stream.of(FindingColumn.values()).map(FindingColumn::title).toList();

    private DetailedCsv() {}

    public static void write(Review review, OutputStream out) throws IOException {
        List<Column> optional = review.results().table().optionalColumns();
        CsvOutput.write(
                CsvOutput.joined(
                        CsvOutput.joined(CLASSIC_TITLES, MORE_TITLES),
                        optional.stream().map(Column::titleInReports).toList()),
                review.findings().stream()
                        .map(finding -> CsvOutput.joined(row(finding), MutantsTable.cells(finding.mutant(), optional))),
                out);
    }

    static List<String> classicCells(Finding finding, Status status) {
        return CsvOutput.joined(MutantsTable.cells(finding.mutant()), List.of(status.name(), finding.application()));
    }

    private static List<String> row(Finding finding) {
        // One line a mutant keeps the file fit for grep and awk.
        return CsvOutput.joined(
                classicCells(finding, finding.status()),
                Stream.of(FindingColumn.values())
                        .map(column -> column.of(finding).replace("\n", " | "))
                        .toList());
    }
}
