package org.damat.reports.review;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Status;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.rule.Effect;
import org.damat.faults.wording.Text;
import org.damat.probes.record.Applications;
import org.damat.reports.wording.Wording;

/** Puts verdicts into words. */
final class Findings {
    private static final int TESTS_NAMED = 5;

    private final RunResult results;
    private final FaultTable table;
    private final Oracles oracles;
    private final boolean intercepts;

    Findings(RunResult results, Oracles oracles) {
        this.oracles = oracles;
        this.results = results;
        this.table = results.table();
        this.intercepts = results.started().intercepts();
    }

    Finding of(Verdict verdict) {
        Mutant mutant = verdict.mutant();
        return switch (verdict.status()) {
            case KILLED -> killed(verdict, verdict.bestEvidence().orElseThrow());
            case LIVE -> live(verdict);
            case NOT_APPLIED -> new UnappliedMutants(results).finding(verdict);
            case NOT_COVERED ->
                Finding.plain(
                        verdict,
                        "no test reaches " + (intercepts ? "" : "mutate_FM_") + mutant.model(),
                        "Add a test that makes the program handle a message of " + mutant.model() + ", and see that "
                                + (intercepts
                                        ? "the intercept table names its function, and its port or path."
                                        : "the probe is in the code."));
            case INVALID -> {
                Effect.Invalid invalid = (Effect.Invalid) mutant.effect();
                String row = FilenameUtils.getName(
                        table.file().place(mutant.definition().line()));
                yield Finding.plain(verdict, invalid.reason(), invalid.fix() + " (" + row + ").");
            }
            case WAIVED -> Finding.plain(verdict, "waived: " + mutant.waiver().orElseThrow(), "");
            case ERROR -> error(verdict);
            case PENDING -> pending(verdict);
        };
    }

    private Finding pending(Verdict verdict) {
        if (!results.chosen().get(verdict.mutant().id())) {
            return Finding.plain(verdict, "left out by --mutants", "Run without that flag.");
        }
        String why = verdict.testResults().stream()
                .filter(MutantTestResult::isUnconfirmedKill)
                .findFirst()
                .map(testResult -> "likely killed: " + results.testName(testResult.test()) + " "
                        + Wording.of(testResult.lastFailure().orElseThrow().outcome())
                        + ", and the run stopped before that was confirmed")
                .orElse(
                        results.events().imported().isPresent()
                                ? "no shard has finished with it"
                                : "the run stopped before it was judged");
        return Finding.plain(verdict, why, "Go on with damat run --resume.");
    }

    private Finding killed(Verdict verdict, Execution kill) {
        TestOutcome answer = kill.outcome();
        String test = results.testName(kill.lastTest());
        Sample sample = sample(verdict.mutant(), kill);
        String how = answer.result().name().toLowerCase(Locale.ROOT);
        String evidence = sample.inWords() + "; " + test + " " + Wording.of(answer);
        return new Finding(
                verdict.mutant(),
                Status.KILLED,
                test,
                how,
                sample,
                evidence,
                "",
                reusedFrom(verdict),
                log(kill),
                answer.logEnd());
    }

    private Finding live(Verdict verdict) {
        Mutant mutant = verdict.mutant();
        List<MutantTestResult> passed =
                verdict.testResults(MutantTestResult.State.SURVIVED).toList();
        Execution best = verdict.bestEvidence().orElseThrow();
        Sample sample = sample(mutant, best);
        boolean failedOnce = passed.stream()
                .flatMap(testResult -> testResult.executions().stream())
                .anyMatch(run -> !run.passed() && !run.skipped() && !run.hitSoftTimeout());
        Optional<Execution> slow = passed.stream()
                .filter(testResult -> testResult.executions().stream().anyMatch(Execution::hitSoftTimeout))
                .map(MutantTestResult::last)
                .findFirst();
        String evidence = sample.inWords() + "; " + describeSurvivals(passed)
                + (failedOnce ? ", after a failure that did not repeat" : "")
                + slow.map(pass -> ", though " + results.testName(pass.test()) + " took "
                                + Wording.seconds(pass.usage().millis()))
                        .orElse("");
        OptionalLong written = Stream.ofNullable(best.applications().first())
                .mapToLong(Applications.Change::after)
                .findFirst();
        String advice = Advice.forSurvivor(mutant, written, sample.test())
                + oracles.advice(mutant.id(), "it").orElse("");
        if (passed.stream()
                .flatMap(testResult -> testResult.executions().stream())
                .filter(Execution::survived)
                .allMatch(pass -> pass.applications().undone())) {
            evidence += "; a later call of the probe changed the value back, so the change may have undone itself";
            advice = Advice.ACT_ONCE;
        }
        return new Finding(mutant, Status.LIVE, "", "", sample, evidence, advice, reusedFrom(verdict), log(best), "");
    }

    /** Names the tests that passed, their prerequisites included, and then those that skipped. */
    private String describeSurvivals(List<MutantTestResult> survivals) {
        Map<Boolean, List<String>> namesBySkip = Map.of(false, new ArrayList<>(), true, new ArrayList<>());
        for (MutantTestResult survival : survivals) {
            boolean isSkipped = survival.executions().stream().noneMatch(run -> run.survived() && run.passed());
            results.test(survival.test())
                    .prerequisites()
                    .forEach(test -> requireNonNull(namesBySkip.get(false)).add(results.testName(test)));
            requireNonNull(namesBySkip.get(isSkipped)).add(results.testName(survival.test()));
        }
        return Stream.of(false, true)
                .filter(isSkipped -> !requireNonNull(namesBySkip.get(isSkipped)).isEmpty())
                .map(isSkipped -> Text.some(
                                requireNonNull(namesBySkip.get(isSkipped)).stream()
                                        .distinct()
                                        .toList(),
                                TESTS_NAMED)
                        + (isSkipped ? " skipped with the mutant, and a skip is no failure" : " passed"))
                .collect(joining("; "));
    }

    private Finding error(Verdict verdict) {
        Mutant mutant = verdict.mutant();
        String advice =
                "Read the log, fix the cause and run again. If no file had to change, --resume tries only the errors.";
        if (verdict.failedBuild().isPresent()) {
            Entry.Built build = verdict.failedBuild().get();
            String log = fromResults(results, results.directory().buildLog(build.id(), build.mutant()));
            return new Finding(
                    mutant,
                    Status.ERROR,
                    "",
                    "",
                    Sample.NONE,
                    "it did not build: the compile script exited with status " + build.status(),
                    advice,
                    "",
                    log,
                    build.logEnd());
        }
        return verdict.bestEvidence()
                .map(last -> new Finding(
                        mutant,
                        Status.ERROR,
                        "",
                        "",
                        Sample.NONE,
                        results.testName(last.test()) + " "
                                + describeError(verdict.findErrorResult().orElseThrow()),
                        last.outcome().result() == TestOutcome.Result.WRONG_BINARY
                                ? Wording.remedy(last.outcome()) + "."
                                : advice,
                        "",
                        log(last),
                        last.outcome().logEnd()))
                .orElseGet(() -> Finding.plain(
                        verdict,
                        "only flaky tests could judge it: " + Text.some(flakyTestsFor(mutant), TESTS_NAMED),
                        "Run again: flaky tests now judge mutants too."));
    }

    private List<String> flakyTestsFor(Mutant mutant) {
        return results.suite()
                .names(test -> test.is(TestResult.Kind.LEFT_OUT)
                        && test.observations().calls(table.modelOf(mutant)) > 0
                        && test.observations().mayApply(mutant, table));
    }

    private static String describeError(MutantTestResult testResult) {
        Execution last = testResult.last();
        if (testResult.state() == MutantTestResult.State.NULL_MUTANT_FAILED) {
            return Wording.of(last.outcome())
                    + " with the null mutant, which changes no byte, so the fault is damat's and not the mutant's;"
                    + " the probe may have written to a message in read-only memory";
        }
        if (!last.passed() && !last.skipped() && !last.outcome().result().isFailure()) {
            return Wording.of(last.outcome());
        }
        if (!last.reachedAProbe()) {
            return "reached no probe, unlike in the baseline; the build may have failed";
        }
        if (last.applied()) {
            return "gave no answer that could be trusted in "
                    + Text.count(testResult.executions().size(), "run");
        }
        if (!last.passed()) {
            return (last.skipped() ? "skipped" : "failed") + " although the mutant was not applied";
        }
        return testResult.lastFailure().isPresent()
                ? "failed with it applied, and did not apply it again"
                : "would have applied it in the baseline, but did not in "
                        + Text.count(testResult.executions().size(), "run");
    }

    private Sample sample(Mutant mutant, Execution execution) {
        return Sample.of(mutant, results.testName(execution.test()), execution.applications());
    }

    private static String reusedFrom(Verdict verdict) {
        return verdict.reused()
                .map(Execution.Origin::run)
                .distinct()
                .sorted()
                .map(run -> "run " + run)
                .collect(joining(", "));
    }

    /** An earlier run may have kept the log of another pass. */
    private String log(Execution execution) {
        Path log = results.log(execution);
        return execution.origin() == null || Files.exists(log) ? fromResults(results, log) : "";
    }

    static String fromResults(RunResult results, Path log) {
        return results.directory()
                .path()
                .resolve("../..")
                .normalize()
                .relativize(log)
                .toString();
    }
}
