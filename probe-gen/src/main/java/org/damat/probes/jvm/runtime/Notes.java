package org.damat.probes.jvm.runtime;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lines for the launcher, in the form of the C runtime's lines.h, in a file that it names if it wants them. */
final class Notes {
    private static final int MOST_LINES = 100_000;

    private final @Nullable String path;
    private int lines;

    Notes(@Nullable String path) {
        this.path = path;
    }

    void texts(char kind, @Nullable String... texts) {
        if (path != null) {
            bytes(
                    kind,
                    Arrays.stream(texts)
                            .map(text -> Objects.toString(text, "").getBytes(StandardCharsets.UTF_8))
                            .toArray(byte[][]::new));
        }
    }

    synchronized void bytes(char kind, byte[]... words) {
        if (path == null || lines >= MOST_LINES) {
            return;
        }
        lines++;
        StringBuilder body = new StringBuilder().append(kind);
        for (byte[] word : words) {
            body.append(' ');
            for (byte next : word) {
                body.append(Character.forDigit((next >> 4) & 15, 16)).append(Character.forDigit(next & 15, 16));
            }
        }
        String line =
                "@damat " + body + " " + Integer.toHexString(body.toString().hashCode() & 0xFF) + ".\n";
        try (OutputStream file = new FileOutputStream(path, true)) {
            file.write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException gone) {
            lines = MOST_LINES;
        }
    }

    /** In Java, a crash is an exception that nothing catches. */
    void watchForCrashes() {
        Thread.UncaughtExceptionHandler earlier = Thread.getDefaultUncaughtExceptionHandler();
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            texts('E', trace.toString());
            if (earlier == null) {
                System.err.print(trace);
            } else {
                earlier.uncaughtException(thread, thrown);
            }
        });
    }
}
