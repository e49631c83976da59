package org.damat.cli.terminal;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.result.Comparison;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.RunSummary;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.Mutant;
import org.damat.reports.score.Metric;
import org.damat.reports.wording.Changes;
import org.damat.reports.wording.Wording;

/** Two runs side by side. */
public final class ComparisonView {
    private static final int TITLE_WIDTH = 28;
    private static final int RUN_WIDTH = 18;

    private final Terminal terminal;
    private final Comparison comparison;
    private final Map<String, Verdict> before;
    private final Map<String, Verdict> after;

    public ComparisonView(Terminal terminal, RunResult before, RunResult after) {
        this.terminal = terminal;
        this.comparison = Comparison.of(before.summary(), after.summary());
        this.before = before.byKey();
        this.after = after.byKey();
    }

    public void print() {
        terminal.styled(terminal.style(Terminal.Style.BOLD, row("", Wording::title)));
        for (Metric metric : Metric.values()) {
            String difference = metric.difference(comparison)
                    .map(points -> StringUtils.leftPad(points, 9))
                    .orElse("");
            terminal.line(row(metric.title(), run -> metric.of(run).shown()) + difference);
        }
        if (!comparison.isOfWholeRuns()) {
            terminal.note(
                    "The ratios of a partial run cover only what it ran, so compare the mutants that both runs judged.");
        }
        Changes.onSharedMutants(comparison).forEach(line -> terminal.styled(terminal.style(Terminal.Style.BOLD, line)));
        if (comparison.before().conclusion().seed()
                != comparison.after().conclusion().seed()) {
            terminal.note("The runs have different seeds, so random draws differ too.");
        }
        comparison.changes().forEach((change, keys) -> {
            terminal.heading(StringUtils.capitalize(Changes.of(change)) + " (" + keys.size() + ")");
            keys.forEach(this::mutant);
        });
        if (comparison.changes().isEmpty()) {
            terminal.line("\nNo verdict changed.");
        }
    }

    private String row(String title, Function<RunSummary, String> cell) {
        return StringUtils.rightPad(title, TITLE_WIDTH)
                + StringUtils.leftPad(cell.apply(comparison.before()), RUN_WIDTH)
                + StringUtils.leftPad(cell.apply(comparison.after()), RUN_WIDTH);
    }

    /** With its id in the later run, if it is still there. */
    private void mutant(String key) {
        List<Verdict> verdicts = Stream.of(before.get(key), after.get(key))
                .filter(Objects::nonNull)
                .toList();
        Mutant mutant = verdicts.getLast().mutant();
        String statuses =
                verdicts.stream().map(verdict -> verdict.status().name()).collect(joining(" -> "));
        String killer = Optional.ofNullable(
                        comparison.after().conclusion().killers().get(key))
                .map(test -> " by " + test)
                .orElse("");
        terminal.styled(StringUtils.leftPad("#" + mutant.id(), 6) + " " + mutant.title() + "  "
                + terminal.style(Terminal.Style.DIM, statuses + killer));
    }
}
