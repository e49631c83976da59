package org.damat.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Map;
import org.damat.campaign.run.BaselineException;
import org.damat.cli.common.ExitCode;
import org.damat.cli.terminal.Terminal;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.faults.wording.Text;
import org.damat.reports.wording.BaselineFailure;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user what went wrong, and picks the exit status for it. */
final class Failures {
    private static final int MOST_PROBLEMS_SHOWN = 1000;

    private Failures() {}

    static ExitCode usage(ParameterException failure, Terminal terminal) {
        List<String> commands = failure.getCommandLine().getSubcommands().entrySet().stream()
                .filter(each -> !each.getValue().getCommandSpec().usageMessage().hidden())
                .map(Map.Entry::getKey)
                .toList();
        if (failure instanceof UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()
                && !commands.isEmpty()) {
            String typed = unmatched.getUnmatched().get(0);
            terminal.error(
                    "there is no command " + Problem.quote(typed) + ". " + Spelling.suggest(typed, commands) + ".");
        } else {
            terminal.error(String.valueOf(failure.getMessage()).replaceFirst("^Error: ", ""));
            UnmatchedArgumentException.printSuggestions(
                    failure, failure.getCommandLine().getErr());
        }
        terminal.aside("See " + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
        return ExitCode.BAD_INPUT;
    }

    static ExitCode explain(Throwable failure, Terminal terminal) {
        return switch (failure) {
            case BadInputException refused -> list(refused.problems(), terminal);
            case BaselineException unusable ->
                show(
                        unusable.isCausedByInterception()
                                ? BaselineFailure.ofInterception(unusable.getResult())
                                : BaselineFailure.of(unusable.getResult()),
                        terminal);
            case UncheckedIOException wrapped -> explain(requireNonNull(wrapped.getCause()), terminal);
            case AccessDeniedException denied ->
                say(
                        denied.getFile() + ": permission denied. Make it writable, or work in a copy.",
                        ExitCode.BAD_INPUT,
                        terminal);
            case IOException _ ->
                say(
                        "a file could not be read or written: " + failure.getMessage()
                                + ". Fix that; a run that had begun goes on with damat run --resume.",
                        ExitCode.INCOMPLETE,
                        terminal);
            case OutOfMemoryError _ ->
                say(
                        "Java ran out of memory. Give it more, as in DAMAT_JAVA_OPTIONS=-Xmx4g, or split the table.",
                        ExitCode.INCOMPLETE,
                        terminal);
            default -> {
                StackTraceElement[] stack = failure.getStackTrace();
                yield say(
                        "a fault in damat: " + failure + (stack.length > 0 ? " in " + stack[0] : "")
                                + ". Please report it.",
                        ExitCode.INCOMPLETE,
                        terminal);
            }
        };
    }

    private static ExitCode say(String error, ExitCode status, Terminal terminal) {
        terminal.error(error);
        return status;
    }

    private static ExitCode list(List<Problem> problems, Terminal terminal) {
        problems.stream().limit(MOST_PROBLEMS_SHOWN).forEach(problem -> terminal.error(problem.toString()));
        if (problems.size() > 1) {
            terminal.aside(Text.count(problems.size(), "problem") + "; nothing was run.");
        }
        return ExitCode.BAD_INPUT;
    }

    private static ExitCode show(BaselineFailure baseline, Terminal terminal) {
        terminal.error(baseline.headline() + "." + (baseline.advice().isEmpty() ? "" : " " + baseline.advice() + "."));
        terminal.aside((baseline.logEnd().isEmpty() ? "Nothing was printed to " : "From ")
                + Problem.shownPath(baseline.log()));
        baseline.logEnd().lines().forEach(line -> terminal.aside("  | " + line));
        return ExitCode.BASELINE_FAILED;
    }
}
