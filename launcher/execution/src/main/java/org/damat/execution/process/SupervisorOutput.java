package org.damat.execution.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;

/** Splits what a supervisor writes into the output of each command and the report that follows it. */
final class SupervisorOutput {
    private static final int END_OF_REPORT = 0x1f;

    /** {@code cpuMillis} is the time of all commands so far. */
    record Report(int status, boolean hasIpcObjects, long cpuMillis) {}

    private final InputStream in;
    private final byte[] mark;
    private final byte[] buffer = new byte[1 << 14];

    /** The first byte of the mark must not occur again in it. */
    SupervisorOutput(InputStream in, String mark) {
        this.in = in;
        this.mark = mark.getBytes(UTF_8);
    }

    /** Copies output up to the next report. There is none if the supervisor has gone. */
    Optional<Report> next(OutputStream output) throws IOException {
        int matched = 0;
        for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
            int unwritten = 0;
            for (int at = nextCandidate(0, length, matched); at < length; at = nextCandidate(at + 1, length, matched)) {
                if (matched > 0 && buffer[at] != mark[matched]) {
                    output.write(mark, 0, matched);
                    matched = 0;
                }
                if (buffer[at] == mark[matched]) {
                    output.write(buffer, unwritten, at - unwritten);
                    unwritten = at + 1;
                    if (++matched == mark.length) {
                        return report(new String(buffer, unwritten, length - unwritten, ISO_8859_1));
                    }
                }
            }
            output.write(buffer, unwritten, length - unwritten);
        }
        output.write(mark, 0, matched);
        return Optional.empty();
    }

    /** The next byte that may belong to the mark. Most output is passed over here, so this loop is kept short. */
    private int nextCandidate(int from, int length, int matched) {
        if (matched > 0) {
            return from;
        }
        byte[] bytes = buffer;
        byte first = mark[0];
        int at = from;
        while (at < length && bytes[at] != first) {
            at++;
        }
        return at;
    }

    private Optional<Report> report(String start) throws IOException {
        StringBuilder text = new StringBuilder(start);
        while (text.indexOf(Character.toString(END_OF_REPORT)) < 0) {
            int length = in.read(buffer);
            if (length < 0) {
                return Optional.empty();
            }
            text.append(new String(buffer, 0, length, ISO_8859_1));
        }
        // Whatever is no digit separates: the status, the flag, and minutes, seconds and milliseconds of four times.
        long[] numbers = new long[2 + 4 * 3 + 1];
        for (int at = 0, found = 0; found < numbers.length - 1 && at + 1 < text.length(); at++) {
            if (Character.isDigit(text.charAt(at))) {
                numbers[found] = 10 * numbers[found] + text.charAt(at) - '0';
                found += Character.isDigit(text.charAt(at + 1)) ? 0 : 1;
            }
        }
        // The shell's own two times come first, and then those of its children.
        long millis =
                (numbers[8] + numbers[11]) * 60_000 + (numbers[9] + numbers[12]) * 1000 + numbers[10] + numbers[13];
        return Optional.of(new Report((int) numbers[0], numbers[1] == 1, millis));
    }

    /** Copies what processes wrote after the report, before they were killed. */
    void drain(OutputStream output) throws IOException {
        output.write(in.readNBytes(in.available()));
    }
}
