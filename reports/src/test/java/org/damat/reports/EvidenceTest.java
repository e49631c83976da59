package org.damat.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.damat.reports.MadeUpRun.APPLYING;
import static org.damat.reports.MadeUpRun.text;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.damat.engine.journal.Provenance;
import org.damat.engine.journal.Status;
import org.damat.reports.ci.JunitXml;
import org.damat.reports.ci.Markdown;
import org.damat.reports.ci.StrykerJson;
import org.damat.reports.csv.EvidenceCsv;
import org.damat.reports.html.HtmlReport;
import org.damat.reports.review.Assessment;
import org.damat.reports.review.Gap;
import org.damat.reports.review.Review;
import org.damat.reports.review.RunFacts;
import org.damat.reports.review.Suggestion;
import org.damat.reports.workbook.ResultsWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a reviewer looks for: the order of the gaps, how mutants died, requirements, waivers and the facts of the run. */
class EvidenceTest {
    private static final String COMMIT = "0123456789abcdef0123456789abcdef01234567";
    private static final Provenance FACTS = new Provenance(
            "9.9.9",
            new Provenance.Commit(COMMIT, 2, 0),
            List.of(new Provenance.Compiler("gcc 14.1", Provenance.Source.COMPILE_SCRIPT)),
            Map.of("t.csv", "feedface"),
            Map.of("t1", List.of("R-9", "R-11")),
            Map.of());

    private final MadeUpRun run = new MadeUpRun(
                    "M,0,1,INT,SS,,,,1,,,,R-10; R-9",
                    "M,1,1,INT,SS,,,,1,,,,R-9",
                    "M,2,1,INT,SS,,,,1,,,spare byte,R-10",
                    "N,0,1,INT,SS,,,,1,,,,R-10",
                    "N,0,1,INT,SS,,,,2",
                    "N,0,1,INT,SS,,,,3")
            .with(FACTS);

    /** t0 kills mutant 0, and mutant 1 survives. */
    private Review review() {
        return run.review(APPLYING + "f P f P p/0.1 p/1 p/1.1");
    }

    private static Map<String, String> sheets(Review review, Path folder) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ResultsWorkbook.write(review, folder, bytes);
        Map<String, String> texts = new LinkedHashMap<>();
        try (XSSFWorkbook workbook = new XSSFWorkbook(new ByteArrayInputStream(bytes.toByteArray()))) {
            workbook.forEach(sheet -> sheet.forEach(
                    row -> row.forEach(cell -> texts.merge(sheet.getSheetName(), cell + "|", String::concat))));
        }
        return texts;
    }

    @Test
    void oneSurvivorComesBeforeManyMutantsThatNeverApplied(@TempDir Path folder) throws IOException {
        Review review = review();
        Map<String, String> sheets = sheets(review, folder);

        assertThat(review.suggestions()).extracting(Suggestion::counts).containsExactly("1 live", "3 not covered");
        assertThat(List.of(Markdown.of(review), sheets.get("Summary")))
                .allSatisfy(text -> assertThat(text)
                        .containsSubsequence(
                                "1 of 2 corruptions went unnoticed", Gap.SURVIVED.title(), Gap.NEVER_REACHED.title()));
        assertThat(sheets.keySet())
                .containsExactly(
                        "Summary", "Survivors", "Tests to write", "Requirements", "Waivers", "Mutants", "About");
        assertThat(sheets.get("Waivers")).contains("2.0|M[2]|adds 1|spare byte|R-10|");
        assertThat(sheets.get("Requirements")).contains("R-9|0.5|1 killed, 1 live|t1|");
    }

    @Test
    void aRequirementCountsTheRowsThatNameItAndItsOwnTestsOnlyInAMatrix() {
        assertThat(EvidenceCsv.files(review()).get(EvidenceCsv.REQUIREMENTS)).isEqualTo("""
                Requirement,AppliedMutants,Killed,MutationScore,NotApplied,NotCovered,Waived,Tests,ScoreOfItsTests
                General,2,1,50.0,0,3,1,,NA
                R-9,2,1,50.0,0,0,0,t1,NA
                R-10,1,1,100.0,0,1,1,,NA
                R-11,0,0,NA,0,0,0,t1,NA
                """);
        run.withMatrix();
        assertThat(EvidenceCsv.files(review()).get(EvidenceCsv.REQUIREMENTS)).contains("\nR-9,2,1,50.0,0,0,0,t1,0.0\n");
    }

    @Test
    void everyReportSaysWhatItIsAboutAndNamesNoUser(@TempDir Path folder) throws IOException {
        Review review = review();

        assertThat(List.of(
                        Markdown.of(review).replace("\\", ""),
                        EvidenceCsv.files(review).get("about_this_run.csv"),
                        sheets(review, folder).get("About"),
                        text(out -> JunitXml.write(review, out)),
                        text(out -> StrykerJson.write(review, out)),
                        text(out -> HtmlReport.write(review, out))))
                .allSatisfy(text -> assertThat(text)
                        .contains("9.9.9", "1970-01-01T00:00:00Z", COMMIT, "not clean: 2 changed files", "gcc 14.1")
                        .contains("Seed", "hang_limit=30s", "feedface")
                        .doesNotContain("somebody"));
    }

    @Test
    void aFactThatTheJournalLacksIsNotRecorded() {
        run.with(null);

        assertThat(review().about().all())
                .filteredOn(fact -> fact.value().equals(RunFacts.NOT_RECORDED))
                .extracting(RunFacts.Fact::name)
                .containsExactly("damat version", "Commit", "Work tree", "Compiler", "SHA-256 of the tables");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            f | f | 2 by an assertion (100.0%), 0 by a crash, 0 by a timeout         | false
            f | h | 1 by an assertion (50.0%), 0 by a crash, 1 by a timeout (50.0%)  | false
            h | h | 0 by an assertion, 0 by a crash, 2 by a timeout (100.0%)         | true
            """)
    void aSuiteThatKillsMostlyByTimeoutIsSaidToCheckLittle(String first, String second, String split, boolean warned) {
        Review review = new MadeUpRun("M,0,1,INT,SS,,,,1", "M,1,1,INT,SS,,,,1")
                .review(APPLYING + "%1$s P %1$s P %2$s/1 P %2$s/1 P".formatted(first, second));

        assertThat(review.kills().inWords()).isEqualTo(split);
        assertThat(Markdown.of(review).contains("The tests check little: 2 of 2 kills came from a timeout"))
                .isEqualTo(warned);
        assertThat(Assessment.of(review).worst() == Status.KILLED).isNotEqualTo(warned);
    }

    @Test
    void junitXmlFollowsTheSchema() throws Exception {
        String xml = text(out -> JunitXml.write(review(), out));

        assertThatNoException()
                .isThrownBy(() -> SchemaFactory.newDefaultInstance()
                        .newSchema(getClass().getResource("junit.xsd"))
                        .newValidator()
                        .validate(new StreamSource(new StringReader(xml))));
    }

    @Test
    void junitNamesAreUniqueAndOutlastTheInsertionOfRowsThatReadAlike() throws IOException {
        String row = "M,0,1,INT,SS,,,,1";

        assertThat(caseNames("M,0,2,INT,SS,,,,1", "M,0,1,HEX,SS,,,,1", "M,1,1,INT,VOR,5,5,,0", row, row))
                .hasSize(6)
                .doesNotHaveDuplicates()
                .containsAll(caseNames(row));
    }

    private static List<String> caseNames(String... rows) throws IOException {
        String xml = text(out -> JunitXml.write(new MadeUpRun(rows).review(""), out));
        return List.of(StringUtils.substringsBetween(xml, "<testcase classname=\"M\" name=\"", "\""));
    }
}
