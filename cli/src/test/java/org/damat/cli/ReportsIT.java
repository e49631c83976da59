package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.damat.reports.Reports;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsIT {
    private Project project;

    @BeforeEach
    void makeAProject(@TempDir Path folder) {
        project = Project.in(folder)
                .rows(SHIFT_A, "M,1,1,INT,VBT,,,0,5,,", "M,1,1,INT,FVAT,,,99,1,,", "Other,1,1,INT,SS,,,,-1,,");
    }

    private XSSFWorkbook workbook() throws IOException {
        try (InputStream in = Files.newInputStream(project.root.resolve("results/" + Reports.WORKBOOK))) {
            return new XSSFWorkbook(in);
        }
    }

    private static List<Cell> column(XSSFSheet sheet, String title) {
        int at = IntStream.range(0, sheet.getRow(0).getLastCellNum())
                .filter(number -> sheet.getRow(0).getCell(number).toString().equals(title))
                .findFirst()
                .orElseThrow();
        return IntStream.rangeClosed(1, sheet.getLastRowNum())
                .<Cell>mapToObj(row -> sheet.getRow(row).getCell(at))
                .toList();
    }

    @Test
    void theClassicFilesHaveTheirClassicForm() {
        project.tests("one", "two").run().ok();

        assertThat(project.shell("cd results; cat final_* mutation_sum* mutation_score* test_*"))
                .isEqualTo("""
                MutationOpt,FaultModel,DataItem,Span,Type,FaultClass,Min,Max,Threshold,Delta,State,Value,Status,Application
                0,M,0,1,INT,SS,NA,NA,NA,1,NA,NA,KILLED,APPLIED
                1,M,1,1,INT,VBT,NA,NA,0,5,NA,NA,LIVE,APPLIED
                2,M,1,1,INT,FVAT,NA,NA,99,1,NA,NA,LIVE,NOT_APPLIED
                3,Other,1,1,INT,SS,NA,NA,NA,-1,NA,NA,NOT_COVERED,NOT_APPLIED
                all_fault_models,covered_fault_models,fault_model_coverage
                2,1,0.5
                covered_mutants,applied_mutants,operator_coverage
                3,2,0.667
                applied_mutants,killed_mutants,mutation_score
                2,1,0.5
                DataItem,AppliedMutants,Killed,MutationScore
                General,2,1,50.0
                M[0],1,1,100.0
                M[1],1,0,0.0
                Other[1],0,0,NA
                FaultClass,AppliedMutants,Killed,MutationScore
                General,2,1,50.0
                SS,1,1,100.0
                VBT,1,0,0.0
                FVAT,0,0,NA
                FaultModel,AppliedMutants,Killed,MutationScore
                General,2,1,50.0
                M,2,1,50.0
                Other,0,0,NA
                M,one,two
                Other
                """);
    }

    @Test
    void eachMutantHasEvidenceAndAdviceAndTheTerminalRanksTheTestsToWrite() {
        String output = project.script("send; [[ $a == 10 ]] || { echo got $a; exit 3; }")
                .run()
                .ok();

        assertThat(project.column("Evidence"))
                .satisfiesExactly(
                        killed -> assertThat(killed)
                                .matches(
                                        "10 became 11 at subject.c:\\d+ \\(applied once\\); only failed with status 3"),
                        live -> assertThat(live)
                                .matches("20 became -5 at subject.c:\\d+ \\(applied once\\); only passed"),
                        notApplied -> assertThat(notApplied).isEqualTo("saw only 20; needs one above 99"),
                        notCovered -> assertThat(notCovered).isEqualTo("no test reaches mutate_FM_Other"));
        assertThat(project.column("Advice").get(1)).contains("would differ if it became -5");
        assertThat(project.column("LogEnd").get(0)).isEqualTo("got 11");
        assertThat(output)
                .containsSubsequence(
                        "50.0%",
                        "66.7%",
                        "50.0%",
                        "Survivors",
                        "M[1] (1 live)",
                        "could not be applied",
                        "M[1] (1 not applied)",
                        "send a value above 99",
                        "no test reaches",
                        "Other (1 not covered)",
                        "results/");
    }

    @Test
    void theWorkbookHasChartsAFilterAndAColumnForEachRunMatchedByDefinition() throws IOException {
        project.rows(SHIFT_B).run().ok();
        project.rows(SHIFT_A, SHIFT_B).script("send; [[ $b == 20 ]]").run().ok();

        try (XSSFWorkbook workbook = workbook()) {
            XSSFSheet mutants = workbook.getSheet("Mutants");
            assertThat(workbook.getSheet("Summary").getDrawingPatriarch().getCharts())
                    .hasSize(2);
            assertThat(mutants.getPaneInformation().isFreezePane()).isTrue();
            assertThat(mutants.getCTWorksheet().isSetAutoFilter()).isTrue();
            assertThat(column(mutants, "Run 1")).extracting(Cell::toString).containsExactly("", "LIVE");
            assertThat(column(mutants, "Status (Run 2)"))
                    .extracting(Cell::toString)
                    .containsExactly("LIVE", "KILLED");
            assertThat(column(mutants, "Status (Run 2)"))
                    .extracting(cell -> cell.getCellStyle().getFillForegroundColorColor())
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void theUsersTextStaysTextAndNumbersStayNumbers() throws IOException {
        project.tests("\"=1+1 \"\"$(touch hacked)\"\" </script>\"")
                .script("send; [[ $a == 10 ]] || { printf '@SUM(1)\\0\\033[31m'; exit 1; }");
        String name = "=1+1 \"$(touch hacked)\" </script>";

        assertThat(project.run("--isolation", "none").ok()).doesNotContain("\u001b");
        assertThat(project.column("KilledBy").get(0)).isEqualTo("'" + name);
        assertThat(project.column("LogEnd").get(0)).isEqualTo("'@SUM(1)\ufffd");
        assertThat(project.column("Delta").get(3)).isEqualTo("-1");
        assertThat(project.root.resolve("hacked")).doesNotExist();
        try (XSSFWorkbook workbook = workbook()) {
            Cell killer = column(workbook.getSheet("Mutants"), "KilledBy").get(0);
            assertThat(killer.getCellType()).isEqualTo(CellType.STRING);
            assertThat(killer.getStringCellValue()).isEqualTo(name);
            assertThat(column(workbook.getSheet("Mutants"), "Delta").get(3).getNumericCellValue())
                    .isEqualTo(-1);
        }
    }

    @Test
    void reportsComeFromTheJournalAloneAndWhatTheUserWroteIsKept() {
        project.write("results/mutation_sum_up.csv", "classic's").run().ok();
        String details = project.read("results/detailed_results.csv");
        project.write("results/detailed_results.csv", "my notes").shell("rm fault_model.csv tests.csv DAMAt_*");

        project.command("report").ok();
        project.command("report").ok();

        assertThat(project.read("results/detailed_results.csv")).isEqualTo(details);
        assertThat(project.shell("cat results/*.bak")).isEqualTo("my notes\nclassic's\n");
    }
}
