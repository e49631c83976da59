package org.damat.cli.terminal;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Stream;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.fuzz.Artifact;
import org.damat.fuzz.Attempt;
import org.damat.fuzz.Fuzzer;
import org.damat.fuzz.monitor.Symptom;
import org.damat.fuzz.plan.Plan;
import org.damat.workspace.command.Shell;

/** What the fuzzer found. */
public record FuzzView(Terminal terminal) {
    private static final int LINES_SHOWN = 6;
    private static final int BYTES_SHOWN = 32;

    public void finding(Fuzzer.Found found, Artifact artifact, Path folder) {
        terminal.line("");
        terminal.styled(terminal.style(Terminal.Style.RED, artifact.cause())
                + terminal.style(
                        Terminal.Style.DIM,
                        "  in " + Text.count(found.times(), "run")
                                + (found.confirmed() ? "" : "; not confirmed, and not shrunk")));
        plan(artifact, found.attempt());
        found.attempt()
                .symptom()
                .orElseThrow()
                .details()
                .lines()
                .filter(line -> !line.isBlank())
                .limit(LINES_SHOWN)
                .forEach(line -> terminal.line("  | " + line));
        terminal.line("  damat replay --artifact " + Shell.word(Problem.shownPath(folder))
                + artifact.formatMissingFlags((_, _) -> false));
    }

    private void plan(Artifact artifact, Attempt attempt) {
        Plan plan = artifact.plan();
        terminal.line("  In " + plan.test() + ", to "
                + (plan.call() == 0
                        ? "every " + plan.model() + " message:"
                        : plan.model() + " message " + plan.call() + ":"));
        artifact.faults().forEach(fault -> terminal.line("    " + fault));
        attempt.message()
                .filter(hex -> !hex.isEmpty())
                .map(HexFormat.of()::parseHex)
                .ifPresent(bytes -> terminal.line("  The message: "
                        + HexFormat.ofDelimiter(" ")
                                .withUpperCase()
                                .formatHex(bytes, 0, Math.min(bytes.length, BYTES_SHOWN))
                        + (bytes.length > BYTES_SHOWN ? " ..." : "")));
    }

    public void summary(Fuzzer.Outcome outcome) {
        double seconds = Math.max(1, outcome.time().toMillis()) / 1000.0;
        terminal.line("");
        outcome.notes().forEach(terminal::note);
        terminal.styled(terminal.style(
                        Terminal.Style.BOLD,
                        outcome.findings().isEmpty()
                                ? "No finding"
                                : Text.count(outcome.findings().size(), "finding"))
                + String.format(
                        Locale.ROOT,
                        " in %s, which took %.1f s (%.1f a second).",
                        Text.count(outcome.runs(), "run"),
                        seconds,
                        (double) outcome.runs() / seconds));
    }

    public void replayed(Artifact artifact, Attempt attempt) {
        terminal.heading(artifact.cause());
        plan(artifact, attempt);
        Stream.of(attempt.log(), attempt.symptom().map(Symptom::details).orElse(""))
                .flatMap(String::lines)
                .forEach(line -> terminal.line("  | " + line));
        terminal.heading(attempt.cause()
                .map(cause -> cause.equals(artifact.cause())
                        ? "Reproduced."
                        : "The program still does not survive it, now with: " + cause)
                .orElse(
                        attempt.message().isPresent()
                                ? "Not reproduced: the program survives it."
                                : "Not reproduced: the test no longer sends that message."));
    }
}
