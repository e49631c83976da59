package org.damat.reports.ci;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.engine.result.RunSummary;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.wording.Text;
import org.damat.reports.review.Assessment;
import org.damat.reports.review.Gap;
import org.damat.reports.review.Review;
import org.damat.reports.review.Suggestion;
import org.damat.reports.score.Metric;
import org.damat.reports.wording.Wording;

/** A summary short enough for a pull request. */
public final class Markdown {
    private static final int SUGGESTIONS_SHOWN = 5;
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|#@&!~$]");

    private final Review review;
    private final List<String> lines = new ArrayList<>();

    private Markdown(Review review) {
        this.review = review;
    }

    public static String of(Review review) {
        Markdown page = new Markdown(review);
        page.ratios();
        page.notes();
        Stream.of(Gap.values()).forEach(page::gap);
        page.about();
        return String.join("\n", page.lines).strip() + "\n";
    }

    private void paragraph(String... more) {
        lines.add("");
        lines.addAll(List.of(more));
    }

    private void ratios() {
        RunSummary run = review.summary();
        paragraph("### Data-driven mutation analysis");
        paragraph("**" + Assessment.of(review).headline() + "**");
        paragraph("| Ratio | Value | Counts | Change |", "|---|--:|---|---|");
        for (Metric metric : Metric.values()) {
            lines.add("| %s | **%s** | %s | %s |"
                    .formatted(metric.title(), metric.of(run).shown(), metric.inWords(run), review.change(metric)));
        }
        String kills = review.kills().counts().isEmpty()
                ? ""
                : " Killed: " + review.kills().inWords() + ".";
        paragraph(Wording.of(run.tally()) + "." + kills);
    }

    private void notes() {
        List<String> notes = new ArrayList<>();
        review.gates().forEach(gate -> notes.add((gate.met() ? "- %s" : "- **%s**").formatted(text(gate.inWords()))));
        CsvOutput.joined(review.changes(), review.remarks()).forEach(note -> notes.add("- " + text(note)));
        if (!notes.isEmpty()) {
            paragraph(notes.toArray(String[]::new));
        }
    }

    private void gap(Gap gap) {
        List<Suggestion> all = review.suggestions(gap);
        if (all.isEmpty()) {
            return;
        }
        paragraph("#### " + gap.title());
        paragraph("| Where | Mutants | Test to write |", "|---|---|---|");
        all.stream().limit(SUGGESTIONS_SHOWN).forEach(each -> row(each.subject(), each.counts(), each.advice()));
        if (all.size() > SUGGESTIONS_SHOWN) {
            paragraph("report.html has " + (all.size() - SUGGESTIONS_SHOWN) + " more.");
        }
    }

    private void about() {
        paragraph("<details><summary>" + review.facts() + "</summary>");
        paragraph("| Fact | Value |", "|---|---|");
        review.about().all().forEach(fact -> row(fact.name(), fact.value()));
        paragraph("</details>");
    }

    private void row(String... cells) {
        lines.add(Stream.of(cells).map(Markdown::text).collect(joining(" | ", "| ", " |")));
    }

    private static String text(String text) {
        return MARKUP.matcher(Text.printable(text).replace('\n', ' ')).replaceAll("\\\\$0");
    }
}
