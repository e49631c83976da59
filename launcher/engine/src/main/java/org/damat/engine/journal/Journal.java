package org.damat.engine.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;

/** A journal file. Each entry is one write, so a run that dies leaves at worst a torn last line. */
public final class Journal implements Closeable {
    private static final String CONCLUDED = "{\"entry\":\"concluded\"";
    private static final Pattern FORMAT = Pattern.compile("\"format\":(\\d{1,9})");
    private static final int BYTES_BEFORE_THE_FORMAT_ENDS = 64;

    private final FileOutputStream file;

    private Journal(FileOutputStream file) {
        this.file = file;
    }

    /** Writes the beginning of a journal, which is there whole or not at all. */
    public static void create(Path path, Started started, IOConsumer<IOConsumer<Entry>> entries) throws IOException {
        Path draft = path.resolveSibling(path.getFileName() + ".new");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 20)) {
            out.write(JournalLine.of(started));
            entries.accept(entry -> out.write(JournalLine.of(entry)));
        }
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    }

    public static void create(Path path, Started started, List<Entry> entries) throws IOException {
        create(path, started, journal -> IOConsumer.forEach(entries, journal));
    }

    /** Opens the file for more entries, after closing off a torn line. */
    public static Journal appendingTo(Path path) throws IOException {
        boolean torn = false;
        if (Files.exists(path) && Files.size(path) > 0) {
            try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
                in.seek(in.length() - 1);
                torn = in.read() != '\n';
            }
        }
        FileOutputStream file = new FileOutputStream(path.toFile(), true);
        if (torn) {
            file.write('\n');
        }
        return new Journal(file);
    }

    public void append(Entry entry) throws IOException {
        file.write(JournalLine.of(entry));
    }

    /** Waits until all entries would outlast a power failure. */
    public void sync() throws IOException {
        file.getFD().sync();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** The first entry, unless the run died before it was written. */
    public static Optional<Started> start(Path path) throws IOException {
        if (!Files.exists(path) || Files.size(path) == 0) {
            return Optional.empty();
        }
        try (BufferedReader lines = open(path)) {
            return Optional.of(JournalLine.parse(requireNonNull(lines.readLine()), format(path))
                    .filter(Started.class::isInstance)
                    .map(Started.class::cast)
                    .orElseThrow(() -> damagedStart(path)));
        }
    }

    public static BadInputException damagedStart(Path path) {
        return new Problem(path.toString(), "is damaged in its first line", "Delete that run's folder").refusal();
    }

    /**
     * Passes on each entry, and {@link Entry.Damaged} for each line that cannot be read or fails its checksum. One kind
     * of bad line is skipped: a line that was cut off when damat stopped. That is the last line, or the last one before
     * a resume.
     */
    public static void readAfterStart(Path path, Predicate<Entry> check, Consumer<Entry> reader) throws IOException {
        int format = format(path);
        try (BufferedReader lines = open(path)) {
            lines.readLine();
            int number = 1;
            int unreadable = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                number++;
                // The conclusion is long, and follows from the other entries.
                boolean skipped = line.startsWith(CONCLUDED);
                Optional<Entry> entry = skipped
                        ? Optional.empty()
                        : JournalLine.parse(line, format).filter(check);
                if (unreadable > 0 && !(entry.orElse(null) instanceof Entry.Resumed)) {
                    reader.accept(new Entry.Damaged(unreadable));
                }
                unreadable = entry.isEmpty() && !skipped ? number : 0;
                entry.ifPresent(reader);
            }
        }
    }

    private static BufferedReader open(Path path) throws IOException {
        return new BufferedReader(new InputStreamReader(Files.newInputStream(path), UTF_8));
    }

    public static Optional<Entry> lastEntry(Path path) throws IOException {
        int format = format(path);
        try (ReversedLinesFileReader lines = backwards(path, 1 << 20)) {
            return Optional.ofNullable(lines.readLine()).flatMap(line -> JournalLine.parse(line, format));
        }
    }

    /** The numbers of the last memo of that name, which is looked for from the end. */
    public static Optional<List<Integer>> lastMemo(Path path, String name) throws IOException {
        if (!Files.exists(path)) {
            return Optional.empty();
        }
        int format = format(path);
        try (ReversedLinesFileReader lines = backwards(path, 1 << 16)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.contains(name)
                        && JournalLine.parse(line, format).orElse(null)
                                instanceof Entry.Memo(String found, List<Integer> numbers)
                        && found.equals(name)) {
                    return Optional.of(numbers);
                }
            }
            return Optional.empty();
        }
    }

    private static ReversedLinesFileReader backwards(Path path, int step) throws IOException {
        return ReversedLinesFileReader.builder()
                .setPath(path)
                .setCharset(UTF_8)
                .setBufferSize(step)
                .get();
    }

    private static int format(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            Matcher found = FORMAT.matcher(new String(in.readNBytes(BYTES_BEFORE_THE_FORMAT_ENDS), UTF_8));
            int format = found.find() ? Integer.parseInt(found.group(1)) : Started.FORMAT;
            if (format > Started.FORMAT) {
                String what = "has format " + format + ", which this damat cannot read";
                throw new Problem(path.toString(), what, "Use the newer damat that wrote it").refusal();
            }
            return format;
        }
    }
}
