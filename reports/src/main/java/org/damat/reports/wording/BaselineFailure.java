package org.damat.reports.wording;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.faults.problem.Problem;
import org.damat.probes.record.Notice;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.ProbeFiles;

/**
 * Why the unmutated program cannot be judged.
 *
 * @param advice what to do; empty where the log says it all
 */
public record BaselineFailure(String headline, String advice, Path log, String logEnd) {
    private static final String SET_HEADER_DIR =
            "Set header_dir to the folder that the program includes the header from";

    public static BaselineFailure of(RunResult run) {
        Optional<Entry.Built> build = run.events().lastBuild();
        if (build.filter(built -> !built.succeeded()).isPresent()) {
            return ofBuild(
                    run,
                    "the program does not build: " + Workspace.COMPILE + " exited with status "
                            + build.get().status(),
                    "");
        }
        List<Execution> runs = run.suite().tests().stream()
                .flatMap(test -> test.unmutated().stream())
                .toList();
        if (runs.stream().anyMatch(each -> each.probes() == Execution.Probes.CLASSIC)
                && runs.stream().noneMatch(Execution::reachedAProbe)) {
            return ofBuild(run, "the program still includes the header of classic DAMAt", SET_HEADER_DIR);
        }
        return run.suite()
                .first(TestResult.Kind.BROKEN)
                .map(test -> ofTest(run, test))
                .orElseGet(() -> withoutProbes(run, runs.getFirst()));
    }

    /** For a run whose broken test passes without the intercepting library. */
    public static BaselineFailure ofInterception(RunResult run) {
        TestResult test = run.suite().first(TestResult.Kind.BROKEN).orElseThrow();
        Execution failure = test.lastFailure().orElseThrow();
        if (isAsanOrderFailure(failure.outcome())) {
            return ofTest(run, test);
        }
        return new BaselineFailure(
                "interception broke test " + Problem.quote(test.name()) + ": with no mutant it "
                        + Wording.of(failure.outcome()) + ", and it passes without the intercepting library",
                "Check the signatures in the intercept table, and narrow its rows by Program, Port or Path",
                run.log(failure),
                failure.outcome().logEnd());
    }

    private static boolean isAsanOrderFailure(TestOutcome outcome) {
        return outcome.logEnd().contains("ASan runtime does not come first");
    }

    private static BaselineFailure ofBuild(RunResult run, String headline, String advice) {
        return new BaselineFailure(
                headline,
                advice,
                buildLog(run),
                run.events().lastBuild().map(Entry.Built::logEnd).orElse(""));
    }

    private static Path buildLog(RunResult run) {
        return run.events()
                .lastBuild()
                .map(build -> run.directory().buildLog(build.id(), build.mutant()))
                .orElse(run.directory().path());
    }

    private static BaselineFailure withoutProbes(RunResult run, Execution first) {
        if (run.suite().tests().stream().allMatch(test -> test.is(TestResult.Kind.SKIPPED))) {
            return new BaselineFailure(
                    "every test skipped itself, with status 77",
                    "Give them what they lack, or list others",
                    run.log(first),
                    first.outcome().logEnd());
        }
        if (run.suite().count(Notice.UNMATCHED) + run.suite().count(Notice.STREAM_LOST) > 0) {
            return ofBuild(
                    run,
                    "the tests reach a probe, but no message matches a layout",
                    "Run damat decode to see where each message stops parsing, and correct the layouts");
        }
        if (run.suite().count(Notice.SIGNED) > 0) {
            return ofBuild(
                    run,
                    "every message has a signature, so the probes leave it alone",
                    "Switch signing off in the tests");
        }
        String advice = run.started().intercepts()
                ? describeUnprobedPrograms(run)
                        + whyNothingIsIntercepted(run.started().wraps())
                : "Call the probes in " + ProbeFiles.CALLS + " from the program, and compile it with -DMUTATIONOPT=$1. "
                        + SET_HEADER_DIR
                        + ". See that the build did not fail, and that tests keep the variables that begin with DAMAT_";
        return ofBuild(run, "no test reaches a probe", advice);
    }

    private static String describeUnprobedPrograms(RunResult run) {
        return run.suite().tests().stream()
                .flatMap(test -> test.observations().all().unprobedPrograms().entrySet().stream())
                .map(program -> switch (program.getValue()) {
                    case EXCLUDED -> program.getKey() + " makes a matching call, but no Program cell names it. ";
                    case NOT_PRELOADED -> program.getKey() + " runs without LD_PRELOAD, or removes it. ";
                })
                .distinct()
                .collect(Collectors.joining());
    }

    private static String whyNothingIsIntercepted(boolean wraps) {
        String ofTheWay = wraps
                ? "Link the program with FAQAS_intercept.c and @FAQAS_intercept.flags, and without link-time optimization:"
                        + " under -flto (LTO) the linker's --wrap misses the program's own functions"
                : "A program under /usr/bin has to be named in the Program column, and the test must keep LD_PRELOAD. A"
                        + " static program, or a function inside the program itself, needs intercept_by=wrap";
        return "See that the program calls a function of the intercept table, on that port or path, and that some"
                + " message meets a When. " + ofTheWay + ". nm -u shows the names that the program really calls";
    }

    private static BaselineFailure ofTest(RunResult run, TestResult test) {
        Execution failure = test.unmutated().stream()
                .filter(each -> each.outcome().result() == TestOutcome.Result.WRONG_BINARY)
                .findFirst()
                .or(test::lastFailure)
                .orElseThrow();
        TestOutcome answer = failure.outcome();
        String headline = "test " + Problem.quote(test.name()) + " " + Wording.of(answer);
        if (answer.result() == TestOutcome.Result.WRONG_BINARY) {
            return ofBuild(run, headline, Wording.remedy(answer));
        }
        if (isAsanOrderFailure(answer)) {
            return new BaselineFailure(
                    headline + ", because AddressSanitizer refuses to start behind a preloaded library",
                    "Add verify_asan_link_order=0 to the ASAN_OPTIONS that the test sets",
                    run.log(failure),
                    answer.logEnd());
        }
        String advice = test.cost().isPresent()
                ? "It has also passed, so it may not clean up after itself, or something that it needs went away. Fix that"
                : "Make it pass";
        String unbuilt =
                failure.reachedAProbe() ? "" : ". It reached no probe: if the build failed, see " + buildLog(run);
        return new BaselineFailure(
                headline + ", with no mutant",
                advice + ", or take it off the list of tests" + unbuilt,
                run.log(failure),
                answer.logEnd());
    }
}
