package org.damat.cli.terminal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.damat.campaign.run.Progress;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.RunResult;
import org.damat.reports.wording.BaselineFailure;
import org.damat.reports.wording.Wording;
import org.jspecify.annotations.Nullable;

/** A bar with the time left on a terminal; elsewhere a plain line for each phase, tenth and quiet minute. */
public final class ProgressDisplay implements Progress, AutoCloseable {
    private static final long REDRAW_MILLIS = 100;
    private static final long QUIET_MILLIS = 60_000;
    private static final long LEAST_MILLIS_BETWEEN_LINES = 2_000;
    private static final int BAR_WIDTH = 24;
    private static final int ROOM_FOR_TEXT = 56;

    private final Terminal terminal;
    private @Nullable Phase phase;
    private long phaseStarted;
    private long shownAt;
    private int shownTenth;

    public ProgressDisplay(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void advanced(State state) {
        if (state.total() == 0) {
            return;
        }
        long now = TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
        boolean entered = state.phase() != phase;
        if (entered) {
            phase = state.phase();
            phaseStarted = now;
        }
        int tenth = (int) (10L * state.done() / state.total());
        long quiet = now - shownAt;
        boolean due = terminal.isInteractive()
                ? quiet >= REDRAW_MILLIS
                : quiet >= QUIET_MILLIS || (tenth != shownTenth && quiet >= LEAST_MILLIS_BETWEEN_LINES);
        if (entered || due) {
            shownAt = now;
            shownTenth = tenth;
            show(state, Duration.ofMillis(now - phaseStarted));
        }
    }

    private void show(State state, Duration elapsed) {
        String name = switch (state.phase()) {
            case BUILD -> "Building";
            case BASELINE -> "Baseline";
            case MUTANTS -> "Mutants ";
            case FUZZING -> "Fuzzing ";
            case SHRINKING -> "Shrinking";
        };
        List<String> facts = new ArrayList<>();
        if (state.phase() != Phase.BUILD) {
            facts.add(state.done() + (state.total() == Integer.MAX_VALUE ? "" : "/" + state.total()));
        }
        if (elapsed.toMillis() > 0) {
            facts.add(state.running() + " running");
            facts.add(state.timeLeft()
                    .get()
                    .map(left -> "about " + inWords(left) + " left")
                    .orElse(inWords(elapsed) + " so far"));
        }
        String text = String.join(", ", facts);
        if (!terminal.isInteractive()) {
            terminal.line((name + " " + text).strip());
            return;
        }
        int width = Math.max(0, Math.min(BAR_WIDTH, terminal.columns() - ROOM_FOR_TEXT));
        int filled = (int) ((long) width * state.done() / state.total());
        String bar = terminal.style(Terminal.Style.GREEN, "━".repeat(filled))
                + terminal.style(Terminal.Style.DIM, "─".repeat(width - filled));
        terminal.status(
                name + " " + bar + " " + StringUtils.left(text, terminal.columns() - width - name.length() - 3));
    }

    private static String inWords(Duration exact) {
        Duration time = exact.plusMillis(999);
        if (time.toHours() > 0) {
            return time.toHours() + " h " + time.toMinutesPart() + " min";
        }
        return time.toMinutes() > 0
                ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
                : time.toSeconds() + " s";
    }

    @Override
    public void goesOnInPlace(String why) {
        note("Running one test at a time, in place: " + why + ".");
    }

    @Override
    public void failedInTheSandbox(RunResult failed) {
        goesOnInPlace("in the sandbox " + BaselineFailure.of(failed).headline()
                + ". Nothing now keeps the tests from changing your files, which isolation=sandbox "
                + "would forbid. If they write outside the project, set project_root");
    }

    @Override
    public void waitsFor(String test, TestOutcome answer) {
        note("With no mutant, " + test + " " + Wording.of(answer) + ". Trying again for half a minute.");
    }

    @Override
    public void note(String line) {
        terminal.note(line);
    }

    @Override
    public void close() {
        terminal.clearStatus();
    }
}
