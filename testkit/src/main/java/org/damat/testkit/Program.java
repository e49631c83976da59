package org.damat.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A program that a test has started. Its two outputs are kept as one text. */
public record Program(Process process, Path output) {
    private static final int PATIENCE_SECONDS = 240;

    /** How it ended. */
    public record Ended(int status, String output) {
        /** The output, which the test only wants if all went well. */
        public String ok() {
            return withStatus(0);
        }

        public String withStatus(int expected) {
            if (status != expected) {
                throw new AssertionError("exit status " + status + ", not " + expected + ", after:\n" + output);
            }
            return output;
        }
    }

    public static Program start(Path folder, Map<String, String> variables, List<String> words) {
        try {
            Path output = Files.createTempFile("damat-test", ".out");
            ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
            builder.environment().putAll(variables);
            builder.redirectErrorStream(true).redirectOutput(output.toFile());
            return new Program(builder.start(), output);
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    public static Ended run(Path folder, String... words) {
        return start(folder, Map.of(), List.of(words)).end();
    }

    public static Ended shell(Path folder, String script) {
        return run(folder, "bash", "-c", script);
    }

    /**
     * Ends it with SIGTERM, and returns when none of its processes can write any more: the test's folder is about to
     * be deleted.
     */
    public void stop() {
        List<ProcessHandle> family = process.descendants().toList();
        process.destroy();
        process.onExit().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
        family.forEach(ProcessHandle::destroyForcibly);
        // A dead process that nobody has reaped counts as alive, but has no command.
        while (family.stream().anyMatch(member -> member.info().command().isPresent())) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        output.toFile().delete();
    }

    public Ended end() {
        try {
            if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                process.destroyForcibly();
            }
            Ended ended = new Ended(process.waitFor(), new String(Files.readAllBytes(output), UTF_8));
            Files.delete(output);
            return ended;
        } catch (IOException | InterruptedException failed) {
            throw new AssertionError(failed);
        }
    }
}
