package org.damat.probes.jvm.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The models of one probe with layouts; {@code damat_probe_models} in the C runtime. */
final class ProbeRow {
    final List<Integer> models = new ArrayList<>();
    private final Map<Long, List<Integer>> byKey = new HashMap<>();
    private final int keyed;
    private final int start;
    private final int bits;
    private final boolean littleEndian;
    private final boolean ofIdentifier;

    ProbeRow(RowWords row) {
        List<long[]> choices = row.table(() -> new long[] {row.wide(), row.wide()});
        row.number(); // how many they are
        keyed = row.number();
        start = row.number();
        bits = row.number();
        littleEndian = row.flag();
        ofIdentifier = row.flag();
        choices.forEach(choice -> models.add((int) choice[1]));
        for (long[] choice : choices.subList(0, keyed)) {
            byKey.computeIfAbsent(choice[0], key -> new ArrayList<>()).add((int) choice[1]);
        }
    }

    /** Those that the message may be of. The identifier is -1 if there is none. */
    List<Integer> modelsFor(byte[] message, long identifier) {
        if (keyed == 0 || (ofIdentifier && identifier < 0)) {
            return models;
        }
        long key = ofIdentifier
                ? (identifier >>> start) & (-1L >>> (64 - bits))
                : StepRow.bitsAt(message, message.length, start, bits, littleEndian);
        List<Integer> found = new ArrayList<>(byKey.getOrDefault(key, List.of()));
        found.addAll(models.subList(keyed, models.size()));
        return found;
    }
}
