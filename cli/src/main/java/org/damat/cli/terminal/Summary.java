package org.damat.cli.terminal;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.Status;
import org.damat.engine.result.KillMatrix;
import org.damat.engine.result.RunSummary;
import org.damat.faults.model.Mutant;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.reports.Reports;
import org.damat.reports.csv.MatrixCsv;
import org.damat.reports.review.Finding;
import org.damat.reports.review.Gap;
import org.damat.reports.review.Review;
import org.damat.reports.review.Suggestion;
import org.damat.reports.score.Gates;
import org.damat.reports.score.Metric;
import org.damat.reports.wording.Wording;

/** Prints the result of a run: the three ratios, the mutants that need attention, and where the reports are. */
public record Summary(Terminal terminal, Review review, Path results) {
    private static final int SURVIVING_ITEMS_SHOWN = 5;
    private static final int OTHER_ITEMS_SHOWN = 3;
    private static final int ERRORS_SHOWN = 5;
    private static final int TESTS_NAMED = 20;

    /** With {@code details}, every mutant comes first, so that the summary stays in view. */
    public void print(boolean details) {
        review.alerts().forEach(terminal::warning);
        if (details) {
            terminal.heading("Every mutant");
            review.findings().forEach(this::inFull);
            terminal.heading("About this run");
            review.about().all().forEach(fact -> terminal.line("  " + fact.name() + ": " + fact.value()));
        }
        ratios();
        Stream.of(Gap.values()).forEach(this::gap);
        review.matrix().ifPresent(this::matrix);
        errors();
        terminal.line("");
        review.remarks().stream().skip(review.alerts().size()).forEach(terminal::note);
        gates();
        terminal.styled(terminal.style(Terminal.Style.DIM, review.about().inBrief()));
        terminal.styled(terminal.style(Terminal.Style.BOLD, "Reports") + " in "
                + Text.printable(Problem.shownPath(results)) + "/");
        terminal.line("  " + String.join(", ", Reports.PAGE, Reports.DETAILS, Reports.WORKBOOK));
        review.matrix().ifPresent(matrix -> terminal.line("  " + String.join(", ", MatrixCsv.NAMES)));
    }

    public void printRatios() {
        ratios();
        gates();
        terminal.line("");
    }

    private void ratios() {
        RunSummary run = review.summary();
        terminal.line("");
        for (Metric metric : Metric.values()) {
            String change = review.change(metric).isEmpty() ? "" : "; " + review.change(metric);
            terminal.styled(StringUtils.rightPad(metric.title(), 28)
                    + terminal.style(
                            Terminal.Style.BOLD,
                            StringUtils.leftPad(metric.of(run).shown(), 6))
                    + "  " + terminal.style(Terminal.Style.DIM, metric.inWords(run) + change));
        }
        terminal.line(Text.count(review.findings().size(), "mutant") + ": " + Wording.of(run.tally()));
        if (!review.kills().counts().isEmpty()) {
            terminal.line("Killed: " + review.kills().inWords());
        }
        review.changes().forEach(terminal::line);
    }

    private void gates() {
        for (Gates.Outcome gate : review.gates()) {
            terminal.styled(terminal.style(gate.met() ? Terminal.Style.GREEN : Terminal.Style.RED, gate.inWords()));
        }
    }

    private void gap(Gap gap) {
        List<Suggestion> all = review.suggestions(gap);
        int shown = gap == Gap.SURVIVED ? SURVIVING_ITEMS_SHOWN : OTHER_ITEMS_SHOWN;
        if (all.isEmpty()) {
            return;
        }
        terminal.heading(gap.title());
        for (Suggestion suggestion : all.subList(0, Math.min(shown, all.size()))) {
            terminal.styled("  " + terminal.style(Terminal.Style.BOLD, suggestion.subject()) + " ("
                    + suggestion.counts() + "): " + Text.printable(suggestion.advice()));
            inBrief(suggestion.mutants().getFirst());
        }
        if (all.size() > shown) {
            List<String> rest =
                    all.stream().skip(shown).map(Suggestion::subject).toList();
            terminal.line("  Then " + Text.some(rest, 8) + "; see damat report --details.");
        }
    }

    private void matrix(KillMatrix matrix) {
        terminal.heading("What each test kills");
        matrix.tests().stream()
                .filter(test -> test.kills() > 0)
                .sorted(Comparator.comparingInt(test -> -test.uniqueKills().size()))
                .limit(TESTS_NAMED)
                .forEach(test -> terminal.line("  %s: kills %d, %d unique"
                        .formatted(test.name(), test.kills(), test.uniqueKills().size())));
        list("Tests that kill nothing", matrix.names(test -> test.kills() == 0));
        list("A small set that kills as much", matrix.names(KillMatrix.Contribution::needed));
    }

    private void list(String what, List<String> names) {
        if (!names.isEmpty()) {
            terminal.line("  " + what + ": " + Text.some(names, TESTS_NAMED));
        }
    }

    private void errors() {
        List<Finding> errors = review.findings(Status.ERROR);
        if (!errors.isEmpty()) {
            terminal.heading("Not judged"
                    + (errors.size() > ERRORS_SHOWN
                            ? " (the first " + ERRORS_SHOWN + " of " + errors.size() + ")"
                            : ""));
            errors.stream().limit(ERRORS_SHOWN).forEach(this::inFull);
        }
    }

    private void inBrief(Finding finding) {
        Mutant mutant = finding.mutant();
        terminal.styled(label(finding)
                + terminal.style(Terminal.Style.DIM, mutant.definition().faultClass() + ": " + finding.evidence()));
    }

    private void inFull(Finding finding) {
        terminal.styled(label(finding) + finding.mutant().title());
        String log = finding.log().isEmpty() ? "" : "Log: " + Problem.shownPath(results.resolve(finding.log()));
        Stream.concat(
                        Stream.of(finding.evidence(), finding.advice(), log),
                        finding.logEnd().lines().map(line -> "| " + line))
                .filter(line -> !line.isEmpty())
                .forEach(line -> terminal.line(" ".repeat(9) + line));
    }

    private String label(Finding finding) {
        Terminal.Style style = switch (finding.status()) {
            case KILLED -> Terminal.Style.GREEN;
            case LIVE, ERROR -> Terminal.Style.RED;
            default -> Terminal.Style.YELLOW;
        };
        return StringUtils.leftPad("#" + finding.mutant().id(), 8) + " "
                + terminal.style(style, finding.status().name()) + " ";
    }
}
