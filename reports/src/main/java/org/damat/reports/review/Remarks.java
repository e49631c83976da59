package org.damat.reports.review;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.RunSummary;
import org.damat.engine.result.Tally;
import org.damat.engine.result.TestResult;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.Mutant;
import org.damat.faults.wording.Text;
import org.damat.reports.wording.Wording;
import org.damat.workspace.command.Shell;

/** What a reader should know about the run before trusting its scores. */
final class Remarks {
    private static final int NAMED = 10;
    private static final int LONGEST_CHOICE = 80;

    private final RunResult results;

    private final List<String> lines = new ArrayList<>();

    private Remarks(RunResult results) {
        this.results = results;
    }

    /** {@code runs} ends with this one. */
    static List<String> of(RunResult results, List<RunSummary> runs) {
        Remarks remarks = new Remarks(results);
        remarks.trouble();
        remarks.scope();
        remarks.tests();
        remarks.program();

        remarks.lines.addAll(UnusualMessages.remarks(results.suite()));
        remarks.lines.addAll(HiddenChecksums.remarks(results));
        remarks.reuse();
        remarks.series(runs);
        return remarks.lines;
    }

    static List<String> onTests(RunResult results) {
        Remarks remarks = new Remarks(results);
        remarks.trouble();
        remarks.tests();
        return remarks.lines;
    }

    private void scope() {
        Started.Scope scope = results.started().scope();
        List<String> missing = results.events().imported().stream()
                .flatMap(merged -> merged.unfinished().stream().map(shard -> shard + "/" + merged.sources()))
                .toList();
        if (!results.isFinished()) {
            String why = missing.isEmpty()
                    ? "it stopped with "
                    : "shard " + Text.some(missing, NAMED) + " is missing or unfinished, with ";
            lines.add("This run is partial: " + why + Text.count(results.undecided(), "mutant")
                    + " to go. Finish it with damat run --resume.");
        }
        if (!scope.isEverything()) {
            String tests = scope.tests().isEmpty() ? "" : " --tests " + Shell.word(scope.tests());
            String mutants = scope.mutants().isEmpty()
                    ? ""
                    : " --mutants " + Shell.word(StringUtils.abbreviate(scope.mutants(), LONGEST_CHOICE));
            lines.add("This run is partial: its ratios cover only" + tests + mutants + ".");
        }
        if (!results.rules().confirm()) {
            lines.add("Kills were not confirmed.");
        }
    }

    private void tests() {
        boolean sandboxed = results.events().isolation().sandboxed();
        String hint = sandboxed ? " If the sandbox is the cause, use --isolation none." : "";
        String where = sandboxed ? " in the sandbox" : "";
        lines.addAll(UnreliableTests.remarks(results));
        about(test -> test.is(TestResult.Kind.SKIPPED), "Skipped" + where + " (status 77)", hint);
        about(
                test -> !test.prerequisites().isEmpty(),
                "Read files that earlier tests write",
                " Each execution of these runs those tests first.");
        about(
                test -> test.is(TestResult.Kind.USABLE)
                        && !isPrerequisite(test)
                        && !test.observations().reachesAProbe(),
                "Reached no probe",
                " They cost a baseline and judge nothing.");
    }

    private boolean isPrerequisite(TestResult test) {
        return results.events()
                .dependencies()
                .filter(order -> order.subsumedTests().get(test.number()))
                .isPresent();
    }

    /** Says why the run did not finish. */
    private void trouble() {
        List<String> damaged =
                results.events().damagedLines().stream().map(String::valueOf).toList();
        if (!damaged.isEmpty()) {
            lines.add(RunDirectory.JOURNAL + " of this run is damaged in line " + Text.some(damaged, NAMED)
                    + ". Until that work is done again, only kills are sure.");
        }
        results.suite().first(TestResult.Kind.DOWN).ifPresent(test -> {
            Execution last = test.lastFailure().orElseThrow();
            lines.add("The run stopped, because with no mutant " + test.name() + " " + Wording.of(last.outcome())
                    + ", again and again. Fix the cause; see "
                    + Path.of("results").resolve(Findings.fromResults(results, results.log(last))) + ".");
        });
    }

    private void about(Predicate<TestResult> which, String what, String more) {
        List<String> names = results.suite().names(which);
        if (!names.isEmpty()) {
            lines.add(what + ": " + Text.some(names, NAMED) + "." + more);
        }
    }

    private void program() {
        Stream<Execution> unmutated = results.suite().tests().stream().flatMap(test -> test.unmutated().stream());
        if (unmutated.anyMatch(run -> run.probes() == Execution.Probes.UNSTAMPED)) {
            lines.add("The program has a header that was copied by hand, so an old binary would go unnoticed."
                    + " Set header_dir to its folder.");
        }
    }

    private void reuse() {
        long testResults = results.verdicts().stream().flatMap(Verdict::reused).count();
        long mutants = results.verdicts().stream()
                .filter(verdict -> verdict.reused().findAny().isPresent())
                .count();
        if (testResults > 0) {
            lines.add("Reused from earlier runs, as the declared inputs are unchanged: "
                    + Text.count(testResults, "test result") + " for " + Text.count(mutants, "mutant") + ".");
        }
    }

    private void series(List<RunSummary> runs) {
        int round = results.started().scope().round();
        if (round == 1 || !results.isFinished()) {
            return;
        }
        List<RunSummary> series = runs.subList(Math.max(0, runs.size() - round), runs.size());
        List<String> unsteady = new ArrayList<>();
        for (Mutant mutant : results.table().mutants()) {
            String key = mutant.key();
            Tally seen = Tally.of(
                    series.stream().flatMap(run -> run.statusOf(key).stream()).filter(Status::covered));
            if (seen.counts().size() > 1) {
                unsteady.add("#" + mutant.id() + " (" + Wording.of(seen) + ")");
            }
        }
        String seeds = "Over seeds " + series.getFirst().conclusion().seed() + " to "
                + results.rules().seed();
        lines.add(
                unsteady.isEmpty()
                        ? seeds + ", no verdict changed."
                        : seeds + ", these verdicts depend on the draw: " + Text.some(unsteady, 50) + ".");
    }
}
