package org.damat.reports.review;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Comparison;
import org.damat.engine.result.KillMatrix;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.RunSummary;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.wording.Text;
import org.damat.reports.score.Gates;
import org.damat.reports.score.Kills;
import org.damat.reports.score.Metric;
import org.damat.reports.score.RequirementScore;
import org.damat.reports.wording.Changes;
import org.damat.reports.wording.Wording;

/**
 * A run as every report tells it.
 *
 * @param findings by mutant id
 * @param alerts what is wrong with the unmutated program; the remarks begin with these too
 * @param runs the earlier runs and this one, oldest first
 * @param sinceLast against the last whole run before it
 */
public record Review(
        RunResult results,
        List<Finding> findings,
        List<Suggestion> suggestions,
        List<String> alerts,
        List<String> remarks,
        List<RunSummary> runs,
        Optional<Comparison> sinceLast,
        List<Gates.Outcome> gates,
        Optional<KillMatrix> matrix,
        Kills kills,
        List<RequirementScore> requirements) {

    /** Reports show so many runs side by side, and fewer of a large table, so that old runs never slow a new one. */
    private static final int MOST_RUNS = 100;

    private static final int MOST_EARLIER_STATUSES = 5_000;

    /** {@code earlier} are the runs before it, newest first. Only as many are taken as are shown. */
    public static Review of(RunResult results, Stream<RunSummary> earlier, Gates gates) {
        Oracles oracles = new Oracles(results);
        Findings writer = new Findings(results, oracles);
        List<Finding> findings = results.verdicts().stream().map(writer::of).toList();
        List<RunSummary> runs = shownWith(results, earlier);

        Optional<KillMatrix> matrix =
                Optional.of(results).filter(run -> run.rules().matrix()).map(KillMatrix::of);
        Kills kills = Kills.of(results);
        return new Review(
                results,
                findings,
                Suggestion.ranked(findings, oracles),
                oracles.alerts(),
                Stream.of(oracles.alerts(), kills.warning().stream().toList(), Remarks.of(results, runs))
                        .flatMap(List::stream)
                        .toList(),
                runs,
                lastAgainstReference(runs),
                judged(gates, runs),
                matrix,
                kills,
                RequirementScore.of(results));
    }

    /** The runs to show. They always include the run to compare with and, in a series of seeds, the series before. */
    private static List<RunSummary> shownWith(RunResult results, Stream<RunSummary> newestFirst) {
        int rounds = results.started().scope().rounds();
        int wanted = Math.max(
                2 * rounds - 1, MOST_EARLIER_STATUSES / results.verdicts().size());
        List<RunSummary> runs = new ArrayList<>(List.of(results.summary()));
        Iterator<RunSummary> earlier = newestFirst.limit(MOST_RUNS - 1).iterator();
        for (boolean hasAWholeOne = false; (runs.size() <= wanted || !hasAWholeOne) && earlier.hasNext(); ) {
            runs.addFirst(earlier.next());
            hasAWholeOne |= runs.getFirst().isWhole();
        }
        return runs;
    }

    /**
     * The reference is the last whole run; in a series of seeds, the last with the same seed, so that draws do not
     * differ.
     */
    private static Optional<Comparison> lastAgainstReference(List<RunSummary> runs) {
        RunSummary last = runs.getLast();
        Concluded current = last.conclusion();
        boolean series = current.scope().rounds() > 1;
        return runs.subList(0, runs.size() - 1).stream()
                .filter(run -> run.isWhole() && (!series || run.conclusion().seed() == current.seed()))
                .reduce((earlier, later) -> later)
                .map(reference -> Comparison.of(reference, last));
    }

    /** The last run's gates, and those that the earlier runs of its series missed. */
    private static List<Gates.Outcome> judged(Gates gates, List<RunSummary> runs) {
        RunSummary last = runs.getLast();
        List<Gates.Outcome> outcomes = new ArrayList<>(gates.judge(last, lastAgainstReference(runs)));
        for (int at = Math.max(0, runs.size() - last.conclusion().scope().round()); at < runs.size() - 1; at++) {
            RunSummary run = runs.get(at);
            gates.judge(run, lastAgainstReference(runs.subList(0, at + 1))).stream()
                    .filter(outcome -> !outcome.met())
                    .forEach(missed ->
                            outcomes.add(new Gates.Outcome(false, missed.words() + ", in run " + run.number())));
        }
        return outcomes;
    }

    /** Why a mutant has its status, for a part of a run, which has no review. */
    public static String evidence(RunResult results, Verdict verdict) {
        return new Findings(results, new Oracles(results)).of(verdict).evidence();
    }

    public static List<String> remarksOnTests(RunResult results) {
        return Remarks.onTests(results);
    }

    public RunSummary summary() {
        return results.summary();
    }

    public List<Suggestion> suggestions(Gap gap) {
        return suggestions.stream()
                .filter(suggestion -> suggestion.gap() == gap)
                .toList();
    }

    public List<Finding> findings(Status status) {
        return findings.stream().filter(finding -> finding.status() == status).toList();
    }

    /** Sentences on what changed since the last whole run; none for a first run. */
    public List<String> changes() {
        return sinceLast
                .map(runs -> CsvOutput.joined(List.of(Changes.counts(runs)), Changes.onSharedMutants(runs)))
                .orElse(List.of());
    }

    public RunFacts about() {
        return new RunFacts(results);
    }

    public List<RunSummary> earlier() {
        return runs.subList(0, runs.size() - 1);
    }

    /** "+11.3 since run 2"; empty where there is no change to tell. */
    public String change(Metric metric) {
        return sinceLast
                .flatMap(comparison -> metric.difference(comparison)
                        .filter(points -> !points.matches("[+-]0\\.0"))
                        .map(points ->
                                points + " since run " + comparison.before().number()))
                .orElse("");
    }

    /** "Run 3 · 2027-01-04 10:15 · 42 mutants · 5 tests · seed 0". */
    public String facts() {

        return String.join(
                " · ",
                Wording.title(summary()),
                Wording.started(summary()),
                Text.count(findings.size(), "mutant"),
                Text.count(results.suite().tests().size(), "test"),
                "seed " + results.rules().seed());
    }
}
