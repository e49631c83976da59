package org.damat.fuzz.monitor;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.damat.campaign.outcome.CrashReports;

/** Reads the reports that sanitizers and the JVM print. */
final class PrintedReports {
    private static final String LEAKS = "detected memory leaks";
    private static final Pattern ERROR =
            Pattern.compile("(?:ERROR|WARNING(?=: \\w+:)): (\\w+Sanitizer):? (?!" + LEAKS + ")(.*)");
    private static final Pattern LEAK = Pattern.compile("ERROR: (LeakSanitizer): (" + LEAKS + ")");
    private static final Pattern KIND = Pattern.compile("([A-Za-z -]+?)(?: on | \\(|:|$)");
    private static final Pattern SUMMARY = Pattern.compile("SUMMARY: \\w+Sanitizer: ([A-Za-z][\\w-]*)");
    private static final Pattern UNDEFINED = Pattern.compile("([^\\s/:]{1,200}:\\d+):\\d+: runtime error: ");
    private static final Pattern FRAME =
            Pattern.compile("(?m)^ +#\\d+ (?:0x\\p{XDigit}+ )?(?:in )?(\\S+)(?: .*?(\\S+))?$");
    private static final Pattern OF_THE_SANITIZER =
            Pattern.compile("__interceptor|__[amt]san|__sanitizer|libsanitizer|compiler-rt|lib[amt]san|"
                    + "libc\\.so|sysdeps/|"
                    + "in (mem(cpy|move|set)|(m|c|re|aligned_)alloc|reallocarray|posix_memalign|strn?dup|free) |"
                    + "in operator (new|delete)");
    private static final Pattern JAVA_FRAME = Pattern.compile("\\sat (?!java\\.|jdk\\.)(\\S+)\\((.*)\\)");
    private static final int LINES_KEPT = 60;

    private PrintedReports() {}

    /** Any report but one of leaks. */
    static Optional<Symptom> sanitizer(String text) {
        return report(ERROR, text).or(() -> undefinedBehaviour(text));
    }

    static Optional<Symptom> leak(String text) {
        return report(LEAK, text);
    }

    private static Optional<Symptom> report(Pattern firstLine, String text) {
        Matcher report = firstLine.matcher(text);
        if (!text.contains("Sanitizer") || !report.find()) {
            return Optional.empty();
        }
        String from = text.substring(report.start());
        String place = FRAME.matcher(from)
                .results()
                .filter(frame -> !OF_THE_SANITIZER.matcher(frame.group()).find())
                .findFirst()
                .map(frame -> " in " + StringUtils.substringBefore(frame.group(1), "(") + " at "
                        + StringUtils.strip(
                                FilenameUtils.getName(Objects.toString(frame.group(2), frame.group(1))), "()"))
                .orElse("");
        String cause = report.group(1) + ": " + kind(report.group(2), from) + place;
        return Optional.of(new Symptom(Symptom.Kind.SANITIZER, cause, start(from)));
    }

    /** With no size or address in it, since those differ from one run to the next. */
    private static String kind(String sentence, String report) {
        Matcher plain = KIND.matcher(sentence);
        if (plain.lookingAt()) {
            return plain.group(1);
        }
        Matcher summary = SUMMARY.matcher(report);
        return summary.find() ? summary.group(1) : sentence.split("\\s*\\d", 2)[0];
    }

    private static Optional<Symptom> undefinedBehaviour(String text) {
        Matcher undefined = UNDEFINED.matcher(text);
        return text.contains("runtime error") && undefined.find()
                ? Optional.of(new Symptom(
                        Symptom.Kind.SANITIZER,
                        "undefined behaviour at " + undefined.group(1),
                        start(text.substring(undefined.start()))))
                : Optional.empty();
    }

    /** By its deepest cause; nothing if that is a failed assertion. */
    static Optional<Symptom> exception(String trace) {
        String root = CrashReports.getRootCause(trace);
        String type = CrashReports.getType(root);
        String place = JAVA_FRAME
                .matcher(root)
                .results()
                .findFirst()
                .map(frame -> " in " + frame.group(1) + " at " + frame.group(2))
                .orElse("");
        return Optional.of(new Symptom(Symptom.Kind.CRASH, type + place, start(trace)))
                .filter(crash -> !CrashReports.isAssertionType(type));
    }

    private static String start(String text) {
        return text.lines().limit(LINES_KEPT).collect(joining("\n"));
    }
}
