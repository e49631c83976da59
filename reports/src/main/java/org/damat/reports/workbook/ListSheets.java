package org.damat.reports.workbook;

import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.ss.util.CellRangeAddress;
import org.damat.engine.journal.Status;
import org.damat.engine.result.KillMatrix;
import org.damat.faults.model.Column;
import org.damat.faults.model.Definition;
import org.damat.faults.model.Mutant;
import org.damat.faults.wording.Text;
import org.damat.reports.review.Finding;
import org.damat.reports.review.FindingColumn;
import org.damat.reports.review.Gap;
import org.damat.reports.review.Review;
import org.damat.reports.review.Suggestion;
import org.damat.reports.score.RequirementScore;
import org.damat.reports.wording.Wording;

/** The sheets that are one filterable list under a frozen header. */
final class ListSheets {
    private static final int HEADER_POINTS = 24;
    private static final int STATUS_WIDTH = 16;
    private static final List<Column> NUMBERS = Stream.concat(
                    Stream.of(Column.DATA_ITEM, Column.SPAN), Column.PARAMETERS.stream())
            .toList();

    private static final List<FindingColumn> AFTER_THE_STATUS = List.of(
            FindingColumn.KILLED_BY,
            FindingColumn.HOW,
            FindingColumn.EVIDENCE,
            FindingColumn.ADVICE,
            FindingColumn.LOG_END,
            FindingColumn.REUSED);

    private static final List<FindingColumn> OF_A_SURVIVOR =
            List.of(FindingColumn.CHANGE, FindingColumn.EVIDENCE, FindingColumn.ADVICE);

    private ListSheets() {}

    private static void title(Grid grid, FindingColumn column) {
        grid.title(column == FindingColumn.LOG_END ? "End of log" : column.title(), column.width(), false);
    }

    static void mutants(Grid grid, Review review) {
        grid.height(HEADER_POINTS)
                .title("Mutant", 11, true)
                .title("FaultModel", 16, false)
                .title("Field", 18, false);
        grid.title("FaultClass", 13, false);
        title(grid, FindingColumn.CHANGE);
        review.earlier().forEach(run -> grid.title(Wording.title(run), STATUS_WIDTH, false));
        grid.title("Status (" + Wording.title(review.summary()) + ")", STATUS_WIDTH + 2, false);
        AFTER_THE_STATUS.forEach(column -> title(grid, column));
        grid.title("Type", 10, false);
        NUMBERS.forEach(column -> grid.title(column.title(), column.title().length() + 6, true));
        List<Column> optional = review.results().table().optionalColumns();
        optional.forEach(column -> grid.title(column.titleInReports(), STATUS_WIDTH, false));
        freezeAndFilter(grid, review.findings().size(), 3);
        for (Finding finding : review.findings()) {
            Mutant mutant = finding.mutant();
            Definition row = mutant.definition();
            grid.nextRow().number(mutant.id()).text(row.model()).text(row.label());
            grid.text(row.faultClass().name()).text(FindingColumn.CHANGE.of(finding));
            String key = mutant.key();
            review.runs().forEach(run -> grid.status(run.statusOf(key)));
            AFTER_THE_STATUS.forEach(column -> grid.text(column.of(finding)));
            grid.text(row.word(Column.TYPE).orElse(""));
            NUMBERS.forEach(column -> grid.numeral(row.cell(column)));
            optional.forEach(column -> grid.text(row.word(column).orElse("")));
        }
    }

    static void survivors(Grid grid, Review review) {
        grid.height(HEADER_POINTS)
                .title("Mutant", 11, true)
                .title("Data item", 26, false)
                .title("FaultClass", 13, false);
        OF_A_SURVIVOR.forEach(column -> title(grid, column));
        List<Finding> survivors = review.suggestions(Gap.SURVIVED).stream()
                .flatMap(each -> each.mutants().stream())
                .toList();
        freezeAndFilter(grid, survivors.size(), 2);
        for (Finding finding : survivors) {
            grid.nextRow().number(finding.mutant().id()).text(finding.item());
            grid.text(finding.mutant().definition().faultClass().name());
            OF_A_SURVIVOR.forEach(column -> grid.text(column.of(finding)));
        }
    }

    static void requirements(Grid grid, Review review) {
        grid.height(HEADER_POINTS)
                .title("Requirement", 22, false)
                .title("Score", 11, true)
                .title("Mutants", 44, false);
        boolean withTests =
                review.requirements().stream().anyMatch(each -> !each.tests().isEmpty());
        if (withTests) {
            grid.title("Tests that name it", 50, false).title("Their own score (--matrix)", 30, true);
        }
        freezeAndFilter(grid, review.requirements().size(), 1);
        for (RequirementScore requirement : review.requirements()) {
            grid.nextRow()
                    .text(requirement.id())
                    .ratio(requirement.tally().score())
                    .text(requirement.counts());
            if (withTests) {
                grid.text(String.join(", ", requirement.tests())).ratio(requirement.ofItsTests());
            }
        }
    }

    static void waivers(Grid grid, Review review) {
        List<Finding> waived = review.findings(Status.WAIVED);
        grid.height(HEADER_POINTS).title("Mutant", 11, true).title("Data item", 26, false);
        title(grid, FindingColumn.CHANGE);
        grid.title("Reason", 70, false).title("Requirement", 22, false);
        freezeAndFilter(grid, waived.size(), 2);
        for (Finding finding : waived) {
            Mutant mutant = finding.mutant();
            grid.nextRow().number(mutant.id()).text(finding.item()).text(mutant.description());
            grid.text(mutant.waiver().orElseThrow())
                    .text(mutant.definition().word(Column.REQUIREMENT).orElse(""));
        }
    }

    static void suggestions(Grid grid, Review review) {
        grid.height(HEADER_POINTS)
                .title("Data item", 22, false)
                .title("Could kill", 13, true)
                .title("CurrentWork", 26, false);
        grid.title("What to test", 80, false).title("Mutants", 34, false);
        freezeAndFilter(grid, review.suggestions().size(), 1);
        for (Suggestion suggestion : review.suggestions()) {
            grid.nextRow()
                    .text(suggestion.subject())
                    .number(suggestion.mutants().size())
                    .text(suggestion.counts(), grid.styles().of(suggestion.gap().status()));
            grid.text(suggestion.advice()).text(Text.some(suggestion.ids(), 30));
        }
    }

    static void tests(Grid grid, KillMatrix matrix) {
        grid.height(HEADER_POINTS)
                .title("Test", 40, false)
                .title("Applied", 13, true)
                .title("Kills", 11, true);
        grid.title("Unique kills", 16, true).title("In the small set", 19, false);
        freezeAndFilter(grid, matrix.tests().size(), 1);
        for (KillMatrix.Contribution test : matrix.tests()) {
            grid.nextRow().text(test.name()).number(test.applied()).number(test.kills());
            grid.number(test.uniqueKills().size()).text(test.needed() ? "yes" : "no");
        }
    }

    /** Called at the end of the header row. */
    private static void freezeAndFilter(Grid grid, int rows, int frozenColumns) {
        grid.sheet().createFreezePane(frozenColumns, 1);
        grid.sheet().setAutoFilter(new CellRangeAddress(0, rows, 0, grid.columnNumber() - 1));
        grid.sheet().setRepeatingRows(new CellRangeAddress(0, 0, -1, -1));
    }
}
