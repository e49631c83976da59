package org.damat.campaign.outcome;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.journal.TestOutcome.Cause;
import org.damat.engine.plan.ResourceLimits;
import org.damat.execution.process.Exit;
import org.damat.execution.worker.Outcome;
import org.damat.probes.record.Identity;
import org.damat.probes.record.ProbeRecord;
import org.damat.probes.source.Stamp;
import org.damat.workspace.files.Workspace;

/** Derives one outcome from a test's exit status, its result row, its output and its probe record. */
public final class OutcomeClassifier {
    private static final int SKIP_STATUS = 77;
    private static final int TIMEOUT_STATUS = 124;
    private static final int SIGNAL_STATUS_BASE = 128;
    private static final int MAX_SIGNAL = 31;
    private static final int SIGABRT = 6;
    private static final int LOG_END_LINE_COUNT = 12;

    private static final Pattern ROW = Pattern.compile(
            "-?\\d+;\\w+;(.*);(?:(PASSED);LIVE|(FAILED);KILLED|TIMEOUT;KILLED(?:_(\\d{1,3}))?);\\d+\\s*");

    /** What the C libraries, and GLib, print before a failed assert aborts. */
    private static final Pattern ASSERTION = Pattern.compile("(?i)\\bassert(ion)?\\b.*\\bfail");

    /** Whether a test reports its outcome by a row in main.csv, as classic scripts do. */
    public enum Rows {
        EXPECTED,
        IGNORED,
        /** The baseline has not shown it yet. Until then, a main.csv decides if there is one. */
        UNKNOWN;

        /** Decides by the first pass in {@code unmutated}. */
        public static Rows of(List<Execution> unmutated) {
            return unmutated.stream()
                    .filter(Execution::passed)
                    .findFirst()
                    .map(pass -> pass.outcome().channel() == TestOutcome.Channel.ROW ? EXPECTED : IGNORED)
                    .orElse(UNKNOWN);
        }
    }

    /**
     * How a test was meant to run.
     *
     * @param hasOverlay whether it saw the project through an overlay file system
     * @param requiresBuildId whether the program's header is one that damat writes, and so must carry the build id
     */
    public record Expected(
            String test,
            Identity program,
            ResourceLimits limits,
            Rows rows,
            boolean hasOverlay,
            boolean requiresBuildId) {}

    private OutcomeClassifier() {}

    public static TestOutcome classify(Outcome output, Expected expected) {
        boolean usesRow = expected.rows() == Rows.EXPECTED
                || (expected.rows() == Rows.UNKNOWN && output.answerFiles().containsKey(Workspace.ANSWER_FILE));
        TestOutcome.Channel channel = usesRow
                ? TestOutcome.Channel.ROW
                : output.answerFiles().isEmpty() ? TestOutcome.Channel.STATUS : TestOutcome.Channel.STATUS_AND_FILES;
        Reason reason = findInfrastructureFailure(output)
                .or(() -> findWrongProgram(output.record(), expected))
                .orElseGet(() -> getTestReason(output, expected, usesRow));
        if (reason.cause() == Cause.PASSED) {
            return new TestOutcome(Cause.PASSED, 0, "", channel);
        }
        String logEnd = output.log().end(LOG_END_LINE_COUNT);
        // Where damat terminated a test, the last lines show best what it was doing.
        if (reason.cause().result().isFailure() && output.exit().cause() == Exit.Cause.ITSELF) {
            String log = output.log().text();
            reason = refineFailure(reason, log, logEnd, output.record(), expected);
            logEnd = FailureLines.in(log).orElse(logEnd);
        }
        return new TestOutcome(reason.cause(), reason.number(), logEnd, channel);
    }

    private static Reason refineFailure(
            Reason reason, String log, String logEnd, ProbeRecord record, Expected expected) {
        boolean isMutated = expected.program().mutant() != Identity.UNMUTATED;
        boolean isPlainFailure = reason.cause().result() == TestOutcome.Result.FAILED;
        // A probe that writes to a constant, or past a mapping, ends the program whatever the test checks.
        if (isMutated && record.diedInProbe() && (isPlainFailure || reason.cause() == Cause.SIGNAL)) {
            return new Reason(Cause.PROBE_FAULT);
        }
        if (isMutated && expected.hasOverlay() && Strings.CI.containsAny(log, "cross-device link", "EXDEV")) {
            return new Reason(Cause.OVERLAY_FAULT);
        }
        if (reason.equals(new Reason(Cause.SIGNAL, SIGABRT))
                && ASSERTION.matcher(logEnd).find()) {
            return new Reason(Cause.ASSERTION);
        }
        return isPlainFailure ? CrashReports.find(log).orElse(reason) : reason;
    }

    private static Optional<Reason> findInfrastructureFailure(Outcome output) {
        if (output.exit().cause() == Exit.Cause.LOST) {
            return Optional.of(new Reason(Cause.WORKER_LOST));
        }
        if (!output.prepared()) {
            return Optional.of(new Reason(Cause.BEFORE_SCRIPT));
        }
        return output.afterStatus() == 0
                ? Optional.empty()
                : Optional.of(new Reason(Cause.AFTER_SCRIPT, output.afterStatus()));
    }

    private static Optional<Reason> findWrongProgram(ProbeRecord record, Expected expected) {
        Identity found = record.otherIdentity();
        if (found == null) {
            return record.unstamped() && expected.requiresBuildId()
                    ? Optional.of(new Reason(Cause.OTHER_HEADER))
                    : Optional.empty();
        }
        if (found.table() != expected.program().table()) {
            return Optional.of(new Reason(Cause.OTHER_TABLE));
        }
        boolean isEarlierBuild = found.build() != expected.program().build() && found.build() != Stamp.NONE.build();
        return Optional.of(
                isEarlierBuild ? new Reason(Cause.EARLIER_BUILD) : new Reason(Cause.OTHER_MUTANT, found.mutant()));
    }

    /** A script that hangs or takes all memory has failed, even if it first wrote a row that says PASSED. */
    private static Reason getTestReason(Outcome output, Expected expected, boolean usesRow) {
        List<Reason> rows = usesRow ? readRows(output, expected.test()) : List.of();
        return rows.stream()
                .filter(row -> row.cause() != Cause.PASSED)
                .findFirst()
                .or(() -> findExceededLimit(output.exit(), expected.limits()))
                .orElseGet(() -> usesRow
                        ? new Reason(rows.isEmpty() ? Cause.NO_ROW : Cause.PASSED)
                        : classifyStatus(output.exit().status()));
    }

    private static Optional<Reason> findExceededLimit(Exit exit, ResourceLimits limits) {
        return switch (exit.cause()) {
            case TIME_LIMIT ->
                Optional.of(new Reason(
                        limits.isHangLimit() ? Cause.HANG_LIMIT : Cause.SOFT_TIMEOUT,
                        limits.time().toMillis()));
            case MEMORY_LIMIT, MEMORY_SHORTAGE -> Optional.of(new Reason(Cause.MEMORY, exit.peakBytes() >> 20));
            case ITSELF, CANCELLED, LOST -> Optional.empty();
        };
    }

    private static Reason classifyStatus(int status) {
        return switch (status) {
            case 0 -> new Reason(Cause.PASSED);
            case SKIP_STATUS -> new Reason(Cause.SKIPPED);
            case TIMEOUT_STATUS -> new Reason(Cause.REPORTED_TIMEOUT);
            default ->
                status > SIGNAL_STATUS_BASE && status <= SIGNAL_STATUS_BASE + MAX_SIGNAL
                        ? new Reason(Cause.SIGNAL, status - SIGNAL_STATUS_BASE)
                        : new Reason(Cause.EXIT_STATUS, status);
        };
    }

    private static List<Reason> readRows(Outcome output, String test) {
        return Stream.ofNullable(output.answerFiles().get(Workspace.ANSWER_FILE))
                .flatMap(file -> file.text().lines())
                .map(ROW::matcher)
                .filter(row -> row.matches() && row.group(1).equals(test))
                .map(OutcomeClassifier::classifyRow)
                .toList();
    }

    private static Reason classifyRow(Matcher row) {
        if (row.group(2) != null) {
            return new Reason(Cause.PASSED);
        }
        return row.group(3) != null
                ? new Reason(Cause.REPORTED_FAILURE)
                : classifyStatus(Math.max(TIMEOUT_STATUS, NumberUtils.toInt(row.group(4))));
    }

    public static Execution.Probes getProbes(ProbeRecord record, boolean hasClassicProbes) {
        if (record.reachedAProbe()) {
            return record.unstamped() ? Execution.Probes.UNSTAMPED : Execution.Probes.STAMPED;
        }
        return hasClassicProbes ? Execution.Probes.CLASSIC : Execution.Probes.NONE;
    }

    /** Whether two executions of one mutant, without sandboxes, may write into the same results/run_N. */
    public static boolean mayUseResultDirectory(List<Execution> unmutated) {
        return unmutated.isEmpty()
                || unmutated.stream().anyMatch(run -> run.outcome().channel() != TestOutcome.Channel.STATUS);
    }
}
