package org.damat.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.reports.MadeUpRun.text;

import com.opencsv.CSVReaderHeaderAware;
import com.opencsv.exceptions.CsvValidationException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.damat.engine.plan.Simulation;
import org.damat.engine.verdict.ScriptedRun;
import org.damat.reports.ci.JunitXml;
import org.damat.reports.ci.Markdown;
import org.damat.reports.ci.StrykerJson;
import org.damat.reports.csv.ClassicCsv;
import org.damat.reports.csv.DetailedCsv;
import org.damat.reports.csv.ReliabilityCsv;
import org.damat.reports.html.HtmlReport;
import org.damat.reports.review.FindingColumn;
import org.damat.reports.review.Review;
import org.damat.reports.review.UnreliableTests;
import org.damat.reports.score.Gates;
import org.damat.reports.score.Metric;
import org.damat.reports.workbook.ResultsWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every report, from a result that no process made. */
class ReportsTest {
    private static final String BASELINE = "P*20 P/.1*20 ";

    /** Mutant 0 is killed, 1 lives, and 2 is as the words leave it. */
    private static Review review(String words) {
        String decided = "f P f P p/1 p/1.1 ";
        return Review.of(
                Simulation.getResult(
                        ScriptedRun.replay(Simulation.createStart(1, 3, 1, 2), BASELINE + decided + words)),
                Stream.empty(),
                new Gates(Map.of(Metric.SCORE, BigDecimal.TEN), false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n/2*3 p/2.1     | t0 gave no answer: the script left no whole row
            b-/2*3 p/2.1    | t0 gave no answer: DAMAt_before_test.sh did not succeed
            p-?/2*20 p/2.1  | t0 reached no probe, unlike in the baseline
            p-/2*20 p/2.1   | t0 would have applied it in the baseline, but did not in 20 runs
            f/2 p-/2*20 p/2.1 | t0 failed with it applied, and did not apply it again
            f-/2*3 p/2.1    | t0 failed although the mutant was not applied
            w/2             | an old binary ran
            unbuilt/2       | it did not build: the compile script exited with status 1
            d/2 p/2 p/2.1   | t0, t1 passed, though t0 took 12.0 s
            f/2             | likely killed: t0 failed with status 1
            """)
    void theEvidenceNamesTheTestAndTheReason(String words, String evidence) {
        assertThat(review(words).findings().get(2).evidence()).contains(evidence);
    }

    @Test
    void aRunThatStoppedOnAnUnconfirmedFailureShowsNoScoreAnywhere() {
        Review review = review("f/2");

        assertThat(Markdown.of(review))
                .contains(
                        "| Mutation score | **NA** | not known yet: 1 likely killed",
                        "1 pending (1 likely killed)",
                        "Gate not checked");
        assertThat(ClassicCsv.files(review).get("mutation_sum_up.csv")).endsWith("\n2,1,NA\n");
    }

    @Test
    void anUnreliableTestIsGivenWithItsCountsAndItsCost() {
        Review review = review("F/.1 f/2.1 P/.1 p/2.1 p/2");

        assertThat(review.remarks())
                .anyMatch(line -> line.startsWith("Test t1 is flaky: it failed by itself in 2 of 25 runs (8.0%)"))
                .contains("Unreliable tests cost this run 2 extra executions, 48.0 s of test time.");
        assertThat(ReliabilityCsv.files(review).get(UnreliableTests.FILE))
                .hasLineCount(2)
                .contains("\nt1,2,25,8.0,");
        assertThat(ReliabilityCsv.files(review("p/2 p/2.1"))).isEmpty();
    }

    @Test
    void theCsvFileAndTheWorkbookHaveTheSameCellsUnderTheSameTitles(@TempDir Path folder)
            throws IOException, CsvValidationException {
        Review review = review("p/2 p/2.1");
        Map<String, String> killed =
                new CSVReaderHeaderAware(new StringReader(text(out -> DetailedCsv.write(review, out)))).readMap();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ResultsWorkbook.write(review, folder, bytes);

        assertThat(killed)
                .containsKeys(Stream.of(FindingColumn.values())
                        .map(FindingColumn::title)
                        .toArray(String[]::new));
        try (XSSFWorkbook workbook = new XSSFWorkbook(new ByteArrayInputStream(bytes.toByteArray()))) {
            XSSFSheet sheet = workbook.getSheet("Mutants");
            Map<String, String> cells = new HashMap<>();
            sheet.getRow(0)
                    .forEach(title -> cells.put(
                            title.toString(),
                            sheet.getRow(1).getCell(title.getColumnIndex()).toString()));
            assertThat(List.of("KilledBy", "How", "Change", "Evidence"))
                    .allSatisfy(
                            title -> assertThat(cells.get(title)).isNotEmpty().isEqualTo(killed.get(title)));
        }
    }

    @Test
    void theFormatsForMachinesCountAlike() throws IOException {
        Review review = review("n/2*3 p/2.1");

        assertThat(text(out -> JunitXml.write(review, out)))
                .contains("tests=\"3\" failures=\"1\" errors=\"1\" skipped=\"0\"");
        assertThat(text(out -> StrykerJson.write(review, out)))
                .containsSubsequence("\"Killed\"", "\"Survived\"", "\"RuntimeError\"");
        assertThat(text(out -> HtmlReport.write(review, out)))
                .containsSubsequence("\"status\":\"KILLED\"", "\"status\":\"LIVE\"", "\"status\":\"ERROR\"");
    }
}
