package org.damat.campaign.outcome;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.ResourceLimits;
import org.damat.execution.process.BoundedLog;
import org.damat.execution.process.Exit;
import org.damat.execution.worker.Outcome;
import org.damat.probes.record.Applications;
import org.damat.probes.record.Identity;
import org.damat.probes.record.ProbeRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutcomeClassifierTest {
    private static final Identity PROGRAM = new Identity(1, 2, 3);
    private static final ProbeRecord STAMPED = new ProbeRecord(true, false, null, Applications.NONE, null, false);

    private static BoundedLog log(String text) {
        BoundedLog log = new BoundedLog();
        log.write(text.getBytes(UTF_8), 0, text.length());
        return log;
    }

    private static Outcome outcome(
            int status, Exit.Cause cause, ProbeRecord record, String output, Map<String, BoundedLog> files) {
        return new Outcome(new Exit(status, cause, 1, 1, 5 << 20, 0), record, false, log(output), files, true, 0);
    }

    private static OutcomeClassifier.Expected expected(OutcomeClassifier.Rows rows, boolean isHangLimit) {
        return new OutcomeClassifier.Expected(
                "t", PROGRAM, new ResourceLimits(Duration.ofSeconds(2), 0, isHangLimit), rows, true, true);
    }

    private static String format(TestOutcome expectedOutcome) {
        return expectedOutcome.cause() + " " + expectedOutcome.number();
    }

    @ParameterizedTest
    @CsvSource({
        "0, ITSELF, false, '', PASSED 0",
        "1, ITSELF, false, '', EXIT_STATUS 1",
        "77, ITSELF, false, '', SKIPPED 0",
        "77, ITSELF, true, '', SKIPPED 0",
        "124, ITSELF, false, '', REPORTED_TIMEOUT 0",
        "128, ITSELF, false, '', EXIT_STATUS 128",
        "129, ITSELF, false, '', SIGNAL 1",
        "159, ITSELF, false, '', SIGNAL 31",
        "160, ITSELF, false, '', EXIT_STATUS 160",
        "134, ITSELF, false, free(): invalid pointer, SIGNAL 6",
        "134, ITSELF, false, a: a.c:3: main: Assertion `n == 1` failed., ASSERTION 0",
        "134, ITSELF, false, Assertion failed: n (a.c: main: 3), ASSERTION 0",
        "139, ITSELF, false, Assertion failed, SIGNAL 11",
        "137, TIME_LIMIT, false, '', SOFT_TIMEOUT 2000",
        "137, TIME_LIMIT, true, '', HANG_LIMIT 2000",
        "137, MEMORY_LIMIT, false, '', MEMORY 5",
        "137, MEMORY_SHORTAGE, false, '', MEMORY 5",
        "0, LOST, false, '', WORKER_LOST 0"
    })
    void classifiesExitStatus(
            int status, Exit.Cause cause, boolean isHangLimit, String output, String expectedOutcome) {
        TestOutcome found = OutcomeClassifier.classify(
                outcome(status, cause, STAMPED, output, Map.of()),
                expected(OutcomeClassifier.Rows.UNKNOWN, isHangLimit));

        assertThat(format(found)).isEqualTo(expectedOutcome);
        assertThat(List.of(found.logEnd(), found.channel())).containsExactly(output, TestOutcome.Channel.STATUS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ==7==ERROR: AddressSanitizer: SEGV on unknown address~SUMMARY: AddressSanitizer: SEGV   | SANITIZER 0
            WARNING: ThreadSanitizer: data race (pid=7)                                             | SANITIZER 0
            a.c:3:5: runtime error: division by zero~    #0 0x1 in main~make: *** [t] Error 1~       | SANITIZER 0
            a.c:3:5: runtime error: shift exponent 40~expected 1, got 2                             | EXIT_STATUS 1
            Exception in thread "main" java.lang.NullPointerException~\\tat T.main(T.java:1)          | EXCEPTION 0
            FAILED a.T#sends~java.lang.IndexOutOfBoundsException: 9~    at a.T.sends(T.java:1)      | EXCEPTION 0
            Exception in thread "main" java.lang.AssertionError: 1                                  | EXIT_STATUS 1
            FAILED a.T#sends~org.opentest4j.AssertionFailedError: x~Caused by: java.io.IOException  | EXIT_STATUS 1
            FAILED a.T#sends~java.lang.RuntimeException~Caused by: java.lang.AssertionError         | EXIT_STATUS 1
            logged java.io.IOException: closed~expected 1, got 2                                    | EXIT_STATUS 1
            make: *** [Makefile:2: test] Segmentation fault (core dumped)                           | SIGNAL 11
            run.sh: line 2:  77 Floating point exception./program                                   | SIGNAL 8
            1/1 Test #1: link ....***Exception: SegFault  0.01 sec                                  | SIGNAL 11
            expected no Segmentation fault                                                          | EXIT_STATUS 1
            rename: Invalid cross-device link                                                       | OVERLAY_FAULT 0
            """)
    void classifiesFailureByOutput(String output, String expectedOutcome) {
        Outcome failed =
                outcome(1, Exit.Cause.ITSELF, STAMPED, output.replace('~', '\n').replace("\\t", "\t"), Map.of());

        assertThat(format(OutcomeClassifier.classify(failed, expected(OutcomeClassifier.Rows.IGNORED, false))))
                .isEqualTo(expectedOutcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t;PASSED;LIVE;5                       | ITSELF     | UNKNOWN  | PASSED 0
            t;PASSED;LIVE;5                       | TIME_LIMIT | EXPECTED | SOFT_TIMEOUT 2000
            t;FAILED;KILLED;5                     | TIME_LIMIT | EXPECTED | REPORTED_FAILURE 0
            t;TIMEOUT;KILLED;5                    | ITSELF     | EXPECTED | REPORTED_TIMEOUT 0
            t;TIMEOUT;KILLED_139;5                | ITSELF     | EXPECTED | SIGNAL 11
            t;PASSED;LIVE;5~3;X;t;FAILED;KILLED;5 | ITSELF     | EXPECTED | REPORTED_FAILURE 0
            t;                                    | ITSELF     | EXPECTED | NO_ROW 0
            other;PASSED;LIVE;5                   | ITSELF     | EXPECTED | NO_ROW 0
            t;FAILED;KILLED;5                     | ITSELF     | IGNORED  | EXIT_STATUS 9
            """)
    void classifiesRow(String row, Exit.Cause cause, OutcomeClassifier.Rows rows, String expectedOutcome) {
        TestOutcome found = OutcomeClassifier.classify(
                outcome(9, cause, STAMPED, "", Map.of("main.csv", log("3;COMPILED;" + row.replace('~', '\n')))),
                expected(rows, false));

        assertThat(format(found)).isEqualTo(expectedOutcome);
        assertThat(found.channel())
                .isEqualTo(
                        rows == OutcomeClassifier.Rows.IGNORED
                                ? TestOutcome.Channel.STATUS_AND_FILES
                                : TestOutcome.Channel.ROW);
    }

    @ParameterizedTest
    @CsvSource({
        "9, 2, 3, OTHER_TABLE 0",
        "1, 9, 3, EARLIER_BUILD 0",
        "1, 2, 9, OTHER_MUTANT 9",
        "1, 0, 9, OTHER_MUTANT 9"
    })
    void rejectsPassOfOtherProgram(long table, long build, int mutant, String expectedOutcome) {
        ProbeRecord record =
                new ProbeRecord(true, false, new Identity(table, build, mutant), Applications.NONE, null, false);

        assertThat(format(OutcomeClassifier.classify(
                        outcome(0, Exit.Cause.ITSELF, record, "", Map.of()),
                        expected(OutcomeClassifier.Rows.IGNORED, false))))
                .isEqualTo(expectedOutcome);
    }

    @ParameterizedTest
    @CsvSource({
        "139, ITSELF, PROBE_FAULT 0",
        "1, ITSELF, PROBE_FAULT 0",
        "0, ITSELF, PASSED 0",
        "137, TIME_LIMIT, SOFT_TIMEOUT 2000"
    })
    void blamesProbeForDeathInProbe(int status, Exit.Cause cause, String expectedOutcome) {
        ProbeRecord record = new ProbeRecord(true, false, null, Applications.NONE, null, true);

        assertThat(format(OutcomeClassifier.classify(
                        outcome(status, cause, record, "", Map.of()), expected(OutcomeClassifier.Rows.IGNORED, false))))
                .isEqualTo(expectedOutcome);
    }

    @ParameterizedTest
    @CsvSource({
        "false, 0, false, BEFORE_SCRIPT 0, STAMPED",
        "true, 4, false, AFTER_SCRIPT 4, STAMPED",
        "true, 0, true, OTHER_HEADER 0, UNSTAMPED"
    })
    void prefersInfrastructureFailureAndWrongHeader(
            boolean prepared, int after, boolean unstamped, String expectedOutcome, Execution.Probes probes) {
        ProbeRecord record = new ProbeRecord(!unstamped, unstamped, null, Applications.NONE, null, false);
        Outcome outcome = new Outcome(
                new Exit(1, Exit.Cause.ITSELF, 1, 1, 0, 0), record, false, log(""), Map.of(), prepared, after);

        assertThat(format(OutcomeClassifier.classify(outcome, expected(OutcomeClassifier.Rows.IGNORED, false))))
                .isEqualTo(expectedOutcome);
        assertThat(OutcomeClassifier.getProbes(record, false)).isEqualTo(probes);
    }
}
