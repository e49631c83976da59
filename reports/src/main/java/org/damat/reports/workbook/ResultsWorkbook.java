package org.damat.reports.workbook;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.poi.util.DefaultTempFileCreationStrategy;
import org.apache.poi.util.TempFile;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.damat.engine.journal.Status;
import org.damat.reports.review.Review;

/** The sheets, in the order in which a reviewer reads them. The long ones are streamed, to keep memory flat. */
public final class ResultsWorkbook {
    private ResultsWorkbook() {}

    public static void write(Review review, Path temporaryFolder, OutputStream out) throws IOException {
        // POI's own choice is one folder for all users of a machine, which the first to use it keeps the others out of.
        TempFile.setTempFileCreationStrategy(new DefaultTempFileCreationStrategy(temporaryFolder.toFile()));
        XSSFWorkbook base = new XSSFWorkbook();
        base.getProperties().getCoreProperties().setCreator("damat");
        Styles styles = new Styles(base);
        new SummarySheet(base.createSheet("Summary"), styles, review).fill();
        try (SXSSFWorkbook workbook = new SXSSFWorkbook(base)) {
            Function<String, Grid> sheet = name -> new Grid(workbook.createSheet(name), styles);
            if (review.summary().tally().count(Status.LIVE) > 0) {
                ListSheets.survivors(sheet.apply("Survivors"), review);
            }
            ListSheets.suggestions(sheet.apply("Tests to write"), review);
            if (!review.requirements().isEmpty()) {
                ListSheets.requirements(sheet.apply("Requirements"), review);
            }
            if (review.summary().tally().count(Status.WAIVED) > 0) {
                ListSheets.waivers(sheet.apply("Waivers"), review);
            }
            ListSheets.mutants(sheet.apply("Mutants"), review);
            review.matrix().ifPresent(matrix -> ListSheets.tests(sheet.apply("Tests"), matrix));
            AboutSheet.fill(sheet.apply("About"), review);
            workbook.write(out);
        }
    }
}
