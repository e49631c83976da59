package org.damat.reports.wording;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.damat.engine.journal.Status;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.RunSummary;
import org.damat.engine.result.Tally;
import org.damat.workspace.files.Workspace;

/** The words for a run's facts, which are the same in every report and in the terminal. */
public final class Wording {
    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT).withZone(ZoneId.systemDefault());

    private Wording() {}

    /** "not applied". */
    public static String of(Status status) {
        return status.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** "22 killed, 20 live, 6 pending (5 likely killed)". */
    public static String of(Tally tally) {
        return tally.counts().entrySet().stream()
                        .map(count -> count.getValue() + " " + of(count.getKey()))
                        .collect(joining(", "))
                + (tally.likelyKilled() == 0 ? "" : " (" + tally.likelyKilled() + " likely killed)");
    }

    public static String title(RunSummary run) {
        return "Run " + run.number() + (run.isWhole() ? "" : " (partial)");
    }

    public static String started(RunSummary run) {
        return MINUTE.format(Instant.ofEpochMilli(run.conclusion().at()));
    }

    /** What follows the name of the test in a sentence. */
    public static String of(TestOutcome answer) {
        return switch (answer.cause()) {
            case PASSED -> "passed";
            case SKIPPED -> "skipped itself";
            case EXIT_STATUS -> "failed with status " + answer.number();
            case REPORTED_FAILURE -> "failed";
            case ASSERTION -> "failed an assertion";
            case SIGNAL -> "crashed with signal " + answer.number();
            case SANITIZER -> "crashed with a sanitizer's report";
            case EXCEPTION -> "crashed with an uncaught exception";
            case MEMORY -> "was ended when it held " + answer.number() + " MB of memory";
            case REPORTED_TIMEOUT -> "timed out";
            case SOFT_TIMEOUT, HANG_LIMIT -> "timed out after " + seconds(answer.number());
            case NO_ROW -> "gave no answer: the script left no whole row for it in " + Workspace.ANSWER_FILE;
            case BEFORE_SCRIPT -> "gave no answer: " + Workspace.BEFORE_TEST + " did not succeed";
            case AFTER_SCRIPT -> "gave no answer: " + Workspace.AFTER_TEST + " exited with status " + answer.number();
            case WORKER_LOST -> "gave no answer: its sandbox, or the shell that started it, failed";
            case PROBE_FAULT ->
                "gave no answer: the program died inside the probe, whose buffer may be read-only or too short";
            case OVERLAY_FAULT ->
                "gave no answer: the sandbox's overlay file system rejected a rename, and the project is too large to copy";
            case OTHER_HEADER -> "gave no answer: an old binary ran, or one with another copy of the header";
            case OTHER_TABLE ->
                "gave no answer: the program was built with the header of an older or other fault model";
            case EARLIER_BUILD -> "gave no answer: an old binary ran, from an earlier build";
            case OTHER_MUTANT -> "gave no answer: the wrong binary ran, which has mutant " + answer.number();
        };
    }

    /** What to do about an answer that shows the wrong program. */
    public static String remedy(TestOutcome wrongBinary) {
        return wrongBinary.cause() == TestOutcome.Cause.OTHER_MUTANT
                ? "Make the compile script rebuild with -DMUTATIONOPT=$1, and the test script pass "
                        + "DAMAT_MUTANT on (firmware hands it to damat_select before its first probe)"
                : "See the build log, since the compile script may have failed; or set header_dir to the "
                        + "folder that the program includes the header from";
    }

    public static String seconds(long millis) {
        return String.format(Locale.ROOT, "%.1f s", (double) millis / 1000);
    }
}
