package org.damat.probes.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes the probes' lines out of a test's output, wherever they begin, and passes the rest on. */
public final class LineFilter extends OutputStream {
    private static final byte[] MARK = Line.MARK.getBytes(UTF_8);
    private static final int LONGEST_LINE = 1 << 18;

    private final OutputStream rest;
    private final Consumer<Line> lines;

    /** The mark, or the start of it, and what has followed. */
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();

    public LineFilter(OutputStream rest, Consumer<Line> lines) {
        this.rest = rest;
        this.lines = lines;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        int end = offset + length;
        for (int at = offset; at < end; at++) {
            if (held.size() == 0) {
                int from = at;
                while (at < end && bytes[at] != MARK[0]) {
                    at++;
                }
                rest.write(bytes, from, at - from);
            }
            if (at < end) {
                hold(bytes[at]);
            }
        }
    }

    private void hold(byte next) throws IOException {
        if (next == MARK[0]) {
            release();
        }
        boolean strays = held.size() < MARK.length && next != MARK[held.size()];
        held.write(next);
        if (strays || next == '\n' || held.size() > LONGEST_LINE) {
            release();
        }
    }

    private void release() throws IOException {
        Optional<Line> line = held.size() > MARK.length
                ? Line.parse(held.toString(ISO_8859_1).substring(MARK.length))
                : Optional.empty();
        if (line.isPresent()) {
            lines.accept(line.get());
        } else {
            held.writeTo(rest);
        }
        held.reset();
    }

    /** Leaves the other stream open. */
    @Override
    public synchronized void close() throws IOException {
        release();
    }
}
