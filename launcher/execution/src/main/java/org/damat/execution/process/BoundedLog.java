package org.damat.execution.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.wording.Text;

/** The start and the end of any amount of output. It is held in memory, since most logs are never needed. */
public final class BoundedLog extends OutputStream {
    private static final int KEPT_AT_EACH_END = 256 << 10;
    private static final int LONGEST_LINE = 400;

    /** What follows this says only that the test failed, and would push out what says why. */
    private static final Pattern CTEST_TOTALS = Pattern.compile("\\d+% tests passed, ");

    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private byte[] tail = new byte[0];
    private long written;
    private final UnaryOperator<byte[]> filter;

    public BoundedLog() {
        this(UnaryOperator.identity());
    }

    /** All that is read from the log passes through {@code filter}. */
    public BoundedLog(UnaryOperator<byte[]> filter) {
        this.filter = filter;
    }

    public static BoundedLog of(Path file) throws IOException {
        BoundedLog log = new BoundedLog();
        Files.copy(file, log);
        return log;
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        int first = Math.clamp(KEPT_AT_EACH_END - written, 0, length);
        head.write(bytes, offset, first);
        written += first;
        for (int done = first; done < length; ) {
            if (tail.length == 0) {
                tail = new byte[KEPT_AT_EACH_END];
            }
            int part = Math.min(length - done, KEPT_AT_EACH_END - tailEnd());
            System.arraycopy(bytes, offset + done, tail, tailEnd(), part);
            written += part;
            done += part;
        }
    }

    /** The tail is a ring; this is where its next byte goes. */
    private int tailEnd() {
        return (int) (written % KEPT_AT_EACH_END);
    }

    public byte[] bytes() {
        ByteArrayOutputStream all = new ByteArrayOutputStream(head.size() + tail.length);
        all.writeBytes(head.toByteArray());
        long leftOut = written - 2L * KEPT_AT_EACH_END;
        if (leftOut > 0) {
            all.writeBytes(("\n[damat left out " + leftOut + " bytes here]\n").getBytes(UTF_8));
        }
        if (leftOut >= 0) {
            all.write(tail, tailEnd(), KEPT_AT_EACH_END - tailEnd());
        }
        if (tail.length > 0) {
            all.write(tail, 0, tailEnd());
        }
        return filter.apply(all.toByteArray());
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    public void save(Path file) throws IOException {
        requireNonNull(file.getParent()).toFile().mkdirs();
        Files.write(file, bytes());
    }

    /** The lines from a compiler's first error, which pages of notes may follow; without one, the last lines. */
    public String firstErrorOrEnd(int lines) {
        String from = Text.printable(text())
                .lines()
                .dropWhile(line -> !line.contains(" error: ") && !line.contains(": undefined reference to "))
                .limit(lines)
                .map(line -> StringUtils.abbreviate(line, LONGEST_LINE))
                .collect(joining("\n"));
        return from.isEmpty() ? end(lines) : from;
    }

    /** The last lines, fit to show. */
    public String end(int lines) {
        byte[] bytes = bytes();
        int length = Math.min(bytes.length, lines * LONGEST_LINE);
        List<String> all = Text.printable(new String(bytes, bytes.length - length, length, UTF_8))
                .lines()
                .takeWhile(line -> !CTEST_TOTALS.matcher(line).lookingAt())
                .filter(line -> !line.isBlank())
                .toList();
        return String.join("\n", all.subList(Math.max(0, all.size() - lines), all.size()));
    }
}
