package org.damat.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.damat.faults.model.CsvOutput;
import org.damat.reports.ci.JunitXml;
import org.damat.reports.ci.Markdown;
import org.damat.reports.ci.StrykerJson;
import org.damat.reports.csv.ClassicCsv;
import org.damat.reports.csv.DetailedCsv;
import org.damat.reports.csv.EvidenceCsv;
import org.damat.reports.csv.MatrixCsv;
import org.damat.reports.csv.ReliabilityCsv;
import org.damat.reports.html.HtmlReport;
import org.damat.reports.review.Review;
import org.damat.reports.review.UnreliableTests;
import org.damat.reports.workbook.ResultsWorkbook;
import org.damat.workspace.files.BackgroundWork;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.files.Workspace;

/** The files in results/. */
public final class Reports {
    public static final String PAGE = "report.html";
    public static final String DETAILS = "detailed_results.csv";
    public static final String WORKBOOK = "summary_of_the_results.xlsx";

    private Reports() {}

    /** Returns the names of the files. */
    public static List<String> write(Review review, Workspace workspace, OwnedFiles files) throws IOException {
        Path folder = workspace.results();
        // It takes as long as all the others.
        BackgroundWork workbook = new BackgroundWork();
        workbook.start(() ->
                files.write(folder.resolve(WORKBOOK), out -> ResultsWorkbook.write(review, workspace.state(), out)));
        try {
            Map<String, OwnedFiles.Content> texts = texts(review);
            for (Map.Entry<String, OwnedFiles.Content> file : texts.entrySet()) {
                files.write(folder.resolve(file.getKey()), file.getValue());
            }
            // Those of an earlier run would pass for this one's.
            for (String name :
                    CsvOutput.joined(MatrixCsv.NAMES, List.of(UnreliableTests.FILE, EvidenceCsv.REQUIREMENTS))) {
                if (!texts.containsKey(name)) {
                    files.withdraw(folder.resolve(name));
                }
            }
            return CsvOutput.joined(List.copyOf(texts.keySet()), List.of(WORKBOOK));
        } finally {
            workbook.finish();
        }
    }

    private static Map<String, OwnedFiles.Content> texts(Review review) {
        Map<String, OwnedFiles.Content> texts = new LinkedHashMap<>();
        texts.put(DETAILS, out -> DetailedCsv.write(review, out));
        Stream.of(
                        ClassicCsv.files(review),
                        EvidenceCsv.files(review),
                        MatrixCsv.files(review),
                        ReliabilityCsv.files(review),
                        Map.of("summary.md", Markdown.of(review)))
                .forEach(some -> some.forEach((name, text) -> texts.put(name, out -> out.write(text.getBytes(UTF_8)))));
        texts.put("junit.xml", out -> JunitXml.write(review, out));
        texts.put("mutation-report.json", out -> StrykerJson.write(review, out));
        texts.put(PAGE, out -> HtmlReport.write(review, out));
        return texts;
    }
}
