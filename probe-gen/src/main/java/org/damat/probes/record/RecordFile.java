package org.damat.probes.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.model.FaultTable;
import org.damat.probes.jvm.runtime.RecordLayout;

/** The record as a file that probes map. */
public final class RecordFile {
    private final Path path;
    private final FaultTable table;
    private final RecordLayout layout;
    private final boolean observing;

    private RecordFile(Path path, FaultTable table, boolean observing) {
        this.path = path;
        this.table = table;
        this.layout = new RecordLayout(
                table.models().size(), table.mutants().size(), table.items().size());
        this.observing = observing;
    }

    /** Writes a blank record in full, so that no probe meets a full disk. */
    public static RecordFile create(Path path, FaultTable table, Identity expected, long seed) throws IOException {
        RecordFile file = new RecordFile(path, table, expected.mutant() == Identity.UNMUTATED);
        byte[] bytes = file.blank();
        words(bytes)
                .putLong(RecordLayout.MAGIC)
                .putLong(expected.table())
                .putLong(expected.build())
                .putLong(expected.mutant())
                .putLong(RecordLayout.SEED, seed);
        Files.write(path, bytes);
        return file;
    }

    private byte[] blank() {
        return new byte[observing ? layout.bytesWhileObserving() : RecordLayout.HEAD_BYTES];
    }

    private static ByteBuffer words(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** A record that the test removed or cut short reads as one that no probe reached. */
    public ProbeRecord read() throws IOException {
        byte[] bytes = blank();
        if (Files.isRegularFile(path)) {
            try (InputStream in = Files.newInputStream(path)) {
                in.readNBytes(bytes, 0, bytes.length);
            }
        }
        ByteBuffer words = words(bytes).position(RecordLayout.OTHER_IDENTITY);
        Identity otherIdentity = new Identity(words.getLong(), words.getLong(), (int) words.getLong());
        return new ProbeRecord(
                words.getLong(RecordLayout.STAMPED) != 0,
                words.getLong(RecordLayout.UNSTAMPED) != 0,
                words.getLong(RecordLayout.OTHER_IDENTITIES) != 0 ? otherIdentity : null,
                applications(words),
                observing ? observation(words) : null,
                IntStream.range(RecordLayout.MARKS, RecordLayout.HEAD_BYTES).anyMatch(at -> bytes[at] != 0));
    }

    private static Applications applications(ByteBuffer words) {
        String name = readString(words, RecordLayout.FIRST_FILE, RecordLayout.FILE_BYTES);
        List<Obstacle> obstacles = List.of(Obstacle.values());
        words.position(RecordLayout.FIRST_CHANGE);
        Applications.Change first =
                new Applications.Change(words.getLong(), words.getLong(), name, (int) words.getLong());
        return new Applications(
                words.getLong(RecordLayout.ACTIVE_CALLS),
                words.getLong(RecordLayout.SHORT_CALLS),
                words.getLong(RecordLayout.APPLICATIONS),
                words.getLong(RecordLayout.FIRST_COMPLETE) != 0 ? first : null,
                words.getLong(RecordLayout.UNDONE) != 0,
                IntStream.range(0, obstacles.size())
                        .filter(index -> words.get(RecordLayout.OBSTACLES + index) != 0)
                        .mapToObj(obstacles::get)
                        .collect(toSet()));
    }

    private static String readString(ByteBuffer words, int offset, int maxLength) {
        return StringUtils.substringBefore(
                UTF_8.decode(words.slice(offset, maxLength)).toString(), "\0");
    }

    private Map<String, UnprobedReason> readUnprobedPrograms(ByteBuffer words) {
        Map<String, UnprobedReason> programs = new TreeMap<>();
        for (int index = 0; index < RecordLayout.UNPROBED_PROGRAMS; index++) {
            String entry = readString(words, layout.unprobedProgram(index), RecordLayout.PROGRAM_BYTES);
            if (entry.length() > 1) {
                programs.put(
                        entry.substring(1),
                        entry.startsWith("E") ? UnprobedReason.EXCLUDED : UnprobedReason.NOT_PRELOADED);
            }
        }
        return programs;
    }

    private Observation observation(ByteBuffer words) {
        Map<Integer, Long> calls = new TreeMap<>();
        Map<Integer, List<Observation.Message>> messages = new TreeMap<>();
        for (int model = 0; model < table.models().size(); model++) {
            if (words.getLong(layout.calls(model)) != 0) {
                calls.put(model, words.getLong(layout.calls(model)));
                messages.put(model, messages(words, model));
            }
        }
        messages.put(Observation.NO_MODEL, messages(words, table.models().size()));
        Map<Notice, Long> notices = new EnumMap<>(Notice.class);
        for (Notice notice : Notice.values()) {
            notices.put(notice, words.getLong(layout.notice(notices.size())));
        }
        notices.values().removeIf(count -> count == 0);
        messages.values().removeIf(List::isEmpty);
        Map<Integer, Observation.Values> values = new TreeMap<>();
        for (int number = 0; number < 2 * table.items().size(); number++) {
            if (words.position(layout.values(number)).getLong() != 0) {
                values.put(number, new Observation.Values(~words.getLong(), words.getLong(), words.getLong()));
            }
        }
        BitSet flags = BitSet.valueOf(words.slice(layout.wouldApply(0), layout.values(0) - layout.wouldApply(0)));
        return new Observation(
                calls, values, flags.get(0, table.mutants().size()), messages, notices, readUnprobedPrograms(words));
    }

    private List<Observation.Message> messages(ByteBuffer words, int model) {
        Set<Observation.Message> messages = new LinkedHashSet<>();
        for (int slot = 0; slot < RecordLayout.SAMPLES; slot++) {
            long kept = words.position(layout.sample(model, slot) + Long.BYTES).getLong();
            boolean whole = words.getLong() != 0;
            if (kept > 0 && kept <= RecordLayout.SAMPLE_BYTES) {
                byte[] bytes = new byte[(int) kept];
                words.get(bytes);
                messages.add(new Observation.Message(HexFormat.of().formatHex(bytes), whole));
            }
        }
        return List.copyOf(messages);
    }
}
