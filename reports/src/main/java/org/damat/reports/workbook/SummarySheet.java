package org.damat.reports.workbook;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.RunSummary;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.model.Definition;
import org.damat.reports.review.Assessment;
import org.damat.reports.review.Gap;
import org.damat.reports.review.Review;
import org.damat.reports.review.Suggestion;
import org.damat.reports.score.KillCause;
import org.damat.reports.score.Metric;
import org.damat.reports.wording.Wording;

/** The first sheet: the three ratios, what the tests miss, two charts, and the tables behind the charts. */
final class SummarySheet {
    private static final List<Status> CHARTED =
            List.of(Status.KILLED, Status.LIVE, Status.NOT_APPLIED, Status.NOT_COVERED);
    private static final int CHART_ROWS = 17;
    private static final int MOST_MODELS_CHARTED = 20;
    private static final int LABEL_WIDTH = 31;
    private static final int WIDTH = 17;
    private static final int LAST_COLUMN = 7;
    private static final int SUGGESTIONS_SHOWN = 5;

    private final XSSFSheet sheet;
    private final Styles styles;
    private final Grid grid;
    private final Review review;

    SummarySheet(XSSFSheet sheet, Styles styles, Review review) {
        this.sheet = sheet;
        this.styles = styles;
        this.grid = new Grid(sheet, styles);
        this.review = review;
    }

    void fill() {
        sheet.getPrintSetup().setLandscape(false);
        sheet.setColumnWidth(0, LABEL_WIDTH * 256);
        IntStream.rangeClosed(1, LAST_COLUMN).forEach(column -> sheet.setColumnWidth(column, WIDTH * 256));
        headline();
        Stream.of(Gap.values()).forEach(this::gap);
        int chartTop = grid.rowNumber() + 2;
        grid.skipTo(chartTop + CHART_ROWS);
        int runsHeader = runs();
        int modelsHeader = models();

        Charts charts = new Charts(sheet, chartTop, chartTop + CHART_ROWS);
        charts.trend(
                0,
                3,
                new CellRangeAddress(
                        runsHeader,
                        runsHeader + Metric.values().length,
                        0,
                        review.runs().size()));
        int models =
                Math.min(MOST_MODELS_CHARTED, review.results().table().models().size());
        charts.statuses(3, 8, new CellRangeAddress(modelsHeader, modelsHeader + models, 0, CHARTED.size()), CHARTED);
    }

    private void headline() {
        RunSummary run = review.summary();
        Assessment assessment = Assessment.of(review);
        grid.height(32).text("Data-driven mutation analysis", styles.title);
        paragraph(review.facts() + " · " + review.about().inBrief(), styles.note);
        grid.nextRow();
        paragraph(assessment.headline(), styles.headline);
        paragraph("Next: " + assessment.nextStep(), styles.paragraph);
        grid.nextRow();
        for (Metric metric : Metric.values()) {
            grid.nextRow().height(22).text(metric.title()).ratio(metric.of(run));
            grid.across(metric.question() + " " + metric.inWords(run) + ".", styles.text, LAST_COLUMN);
        }
        for (KillCause cause : KillCause.values()) {
            Ratio share = review.kills().by(cause);
            grid.nextRow().text("    by " + cause.inASentence()).ratio(share);
            grid.across(share.part() + " killed. " + cause.meaning(), styles.text, LAST_COLUMN);
        }
        review.gates().forEach(gate -> paragraph(gate.inWords(), gate.met() ? styles.paragraph : styles.headline));
        CsvOutput.joined(review.changes(), review.remarks()).forEach(note -> paragraph(note, styles.paragraph));
    }

    private void paragraph(String text, CellStyle style) {
        grid.nextRow().across(text, style, LAST_COLUMN);
    }

    private void gap(Gap gap) {
        List<Suggestion> all = review.suggestions(gap);
        if (all.isEmpty()) {
            return;
        }
        grid.nextRow().nextRow().height(24).text(gap.title(), styles.heading);
        paragraph(gap.explanation(), styles.note);
        for (Suggestion suggestion : all.subList(0, Math.min(SUGGESTIONS_SHOWN, all.size()))) {
            grid.nextRow().text(suggestion.subject()).text(suggestion.counts(), styles.of(gap.status()));
            grid.across(suggestion.advice(), styles.text, LAST_COLUMN);
        }
        if (all.size() > SUGGESTIONS_SHOWN) {
            paragraph("The sheet \"Tests to write\" has " + (all.size() - SUGGESTIONS_SHOWN) + " more.", styles.note);
        }
    }

    /** Returns the row of the table's header. */
    private int runs() {
        grid.nextRow().height(24).text("Run by run", styles.heading);
        grid.nextRow().height(20).title("", LABEL_WIDTH, false);
        int header = grid.rowNumber();
        review.runs().forEach(run -> grid.title(Wording.title(run), WIDTH, true));
        for (Metric metric : Metric.values()) {
            grid.nextRow().text(metric.title());
            review.runs().forEach(run -> grid.ratio(metric.of(run)));
        }
        for (Status status : Status.values()) {
            if (CHARTED.contains(status)
                    || review.runs().stream().anyMatch(run -> run.tally().count(status) > 0)) {
                grid.nextRow().text(status.name(), styles.of(status));
                review.runs().forEach(run -> grid.number(run.tally().count(status)));
            }
        }
        grid.nextRow().text("Started");
        review.runs().forEach(run -> grid.text(Wording.started(run), styles.number));
        return header;
    }

    /** Returns the row of the table's header. */
    private int models() {
        grid.nextRow().nextRow().height(24).text("By fault model", styles.heading);
        grid.nextRow().height(20).title("Fault model", LABEL_WIDTH, false);
        int header = grid.rowNumber();
        CHARTED.forEach(status -> grid.title(StringUtils.capitalize(Wording.of(status)), WIDTH, true));
        grid.title("Left out", WIDTH, true).title("Op. coverage", WIDTH, true).title("Score", WIDTH, true);
        review.results().tallies(Definition::model).forEach((model, tally) -> {
            grid.nextRow().text(model);
            CHARTED.forEach(status -> grid.number(tally.count(status)));
            grid.number(tally.count(status -> !CHARTED.contains(status)));
            grid.ratio(tally.operationCoverage()).ratio(tally.score());
        });
        return header;
    }
}
