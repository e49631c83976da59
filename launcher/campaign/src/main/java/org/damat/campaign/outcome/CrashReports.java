package org.damat.campaign.outcome;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.damat.engine.journal.TestOutcome;

/** Recognizes a crash in the output of a test whose exit status says only that it failed. */
public final class CrashReports {
    private static final Pattern SANITIZER =
            Pattern.compile("(?:ERROR|WARNING|SUMMARY): (?!UndefinedBehavior)\\w+Sanitizer");

    /** UndefinedBehaviorSanitizer usually lets the program continue, so its report counts only at the end of the output. */
    private static final Pattern FINAL_RUNTIME_ERROR =
            Pattern.compile(": runtime error: .*+(?:\\R(?: +#\\d+ .*+|SUMMARY: .*+|\\S*make\\S*: .*+|))*+\\z");

    /** What the JVM, or damat's JUnit runner, prints for an exception. Group 1 is the stack trace. */
    private static final Pattern EXCEPTION =
            Pattern.compile("(?m)^(?:Exception in thread \".*\" |FAILED .*\\R)([\\w$]++(?:\\.[\\w$]++)++(?::.*+)?$"
                    + "(?:\\R(?:\\s+(?:at |\\.\\.\\. ).*+|Caused by: .*+))*+)");

    /** What shells, make and CTest print when a signal has ended a program. */
    private static final Pattern SIGNAL = Pattern.compile(
            "(?:line \\d+: +\\d+|\\*\\*\\*.*|^) ?"
                    + "(Segmentation fault|SegFault|Bus error|Floating point exception|Illegal instruction)\\b",
            Pattern.MULTILINE);

    private static final Map<String, Integer> SIGNAL_NUMBERS = Map.of(
            "Segmentation fault",
            11,
            "SegFault",
            11,
            "Bus error",
            7,
            "Floating point exception",
            8,
            "Illegal instruction",
            4);

    private CrashReports() {}

    static Optional<Reason> find(String output) {
        if ((output.contains("Sanitizer") && SANITIZER.matcher(output).find())
                || (output.contains("runtime error")
                        && FINAL_RUNTIME_ERROR.matcher(output).find())) {
            return Optional.of(new Reason(TestOutcome.Cause.SANITIZER));
        }
        Matcher signal = SIGNAL.matcher(output);
        if (SIGNAL_NUMBERS.keySet().stream().anyMatch(output::contains) && signal.find()) {
            return Optional.of(
                    new Reason(TestOutcome.Cause.SIGNAL, requireNonNull(SIGNAL_NUMBERS.get(signal.group(1)))));
        }
        Matcher exception = EXCEPTION.matcher(output);
        return Strings.CS.containsAny(output, "Exception", "Error")
                        && exception.find()
                        && !isAssertion(exception.group(1))
                ? Optional.of(new Reason(TestOutcome.Cause.EXCEPTION))
                : Optional.empty();
    }

    /** Whether a failed check threw the exception of {@code stackTrace}, or its root cause. */
    private static boolean isAssertion(String stackTrace) {
        return isAssertionType(getType(stackTrace)) || isAssertionType(getType(getRootCause(stackTrace)));
    }

    /** Returns the part of a Java stack trace from its deepest cause on. */
    public static String getRootCause(String stackTrace) {
        return stackTrace.contains("Caused by: ")
                ? StringUtils.substringAfterLast(stackTrace, "Caused by: ")
                : stackTrace;
    }

    public static String getType(String stackTrace) {
        return StringUtils.substringBefore(stackTrace.lines().findFirst().orElse(""), ":");
    }

    public static boolean isAssertionType(String type) {
        return type.matches(".*(Assertion|ComparisonFailure|opentest4j|\\.verification\\.).*");
    }
}
