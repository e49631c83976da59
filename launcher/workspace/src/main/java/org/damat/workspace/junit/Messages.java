package org.damat.workspace.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the runners tell damat: the lines of a listing, the report of a failure, and the exit status. */
final class Messages {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int NOT_FOUND = 2;
    static final int SKIPPED = 77;
    static final int TIMED_OUT = 124;

    private static final PrintStream OUT = System.out;
    private static final Pattern FRAMEWORK = Pattern.compile(
            "(java|jdk|sun|junit|org\\.(junit|opentest4j|assertj|hamcrest|damat\\.workspace\\.junit))\\..*");
    private static final int FRAMES = 4;
    private static final int CAUSES = 3;

    private static volatile boolean finished;

    private Messages() {}

    /** A test that calls System.exit(0) has not passed. */
    static void failOnEarlyExit() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!finished) {
                OUT.println("FAILED: the JVM was told to exit before the test had ended");
                Runtime.getRuntime().halt(FAILED);
            }
        }));
    }

    static void exit(int status) {
        finished = true;
        System.exit(status);
    }

    /** {@code ids} select the cases that must run before this one, and then the case itself. */
    static void listed(String name, List<String> tags, List<String> ids) {
        Stream<String> fields = Stream.concat(Stream.of(name, String.join("\n", tags)), ids.stream());
        OUT.println("\ndamat-answer "
                + fields.map(field -> URLEncoder.encode(field, UTF_8)).collect(joining(" ")));
    }

    /** Whether the class says in which order its cases run. Such cases usually rely on the earlier ones. */
    static boolean ordersItsCases(Class<?> testClass) {
        return Stream.of(testClass.getAnnotations())
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().matches("(Test|Fix)MethodOrder"));
    }

    /** Prints the failure with the user's own stack frames, and returns the exit status for it. */
    static int failure(String name, Throwable failure) {
        OUT.println("\nFAILED " + name);
        Throwable each = failure;
        for (int depth = 0; each != null && depth < CAUSES; depth++, each = each.getCause()) {
            OUT.println((depth == 0 ? "" : "Caused by: ") + each);
            Stream.of(each.getStackTrace())
                    .filter(frame -> !FRAMEWORK.matcher(frame.getClassName()).matches())
                    .limit(FRAMES)
                    .forEach(frame -> OUT.println("    at " + frame));
        }
        return String.valueOf(failure.getMessage()).contains("timed out after") ? TIMED_OUT : FAILED;
    }
}
