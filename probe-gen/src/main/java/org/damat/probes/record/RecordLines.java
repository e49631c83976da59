package org.damat.probes.record;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.damat.faults.model.FaultTable;
import org.damat.probes.jvm.runtime.RecordLayout;
import org.damat.probes.source.Stamp;
import org.jspecify.annotations.Nullable;

/** The record as the lines that firmware writes; see the runtime's report-in-lines.h. A test may boot many times. */
public final class RecordLines {
    private static final int MOST_SAMPLES = RecordLayout.SAMPLES;

    /** Calls, those too short, applications, and those that undid the first. */
    private static final int COUNTS = 4;

    private final FaultTable table;
    private final Identity expected;
    private final long[] counts = new long[COUNTS];
    private final long[] countsOfEarlierBoots = new long[COUNTS];
    private final Map<Integer, Long> calls = new TreeMap<>();
    private final Map<Integer, Observation.Values> values = new TreeMap<>();
    private final BitSet wouldApply = new BitSet();
    private final Map<Integer, List<Observation.Message>> messages = new TreeMap<>();
    private final Map<Notice, Long> notices = new EnumMap<>(Notice.class);
    private boolean stamped;
    private boolean unstamped;
    private boolean undoneInALaterBoot;
    private boolean diedInProbe;
    private @Nullable Identity otherIdentity;
    private Applications.@Nullable Change first;

    public RecordLines(FaultTable table, Identity expected) {
        this.table = table;
        this.expected = expected;
    }

    public synchronized void add(Line line) {
        int subject = (int) Math.min(Integer.MAX_VALUE, line.number(0) & Long.MAX_VALUE);
        if (line.kind() == Line.Kind.IDENTITY) {
            signIn(new Identity(line.number(0), line.number(1), (int) line.number(2)));
        } else if (!stamped && !unstamped) {
            // Without its identity, nothing shows that this is the program which was built.
            return;
        } else if (line.kind() == Line.Kind.COUNT && subject < counts.length) {
            counts[subject] = Math.max(counts[subject], countsOfEarlierBoots[subject] + line.number(1));
        } else if (line.kind() == Line.Kind.FIRST_CHANGE) {
            Applications.Change change =
                    new Applications.Change(line.number(0), line.number(1), line.text(3), (int) line.number(2));
            undoneInALaterBoot |= change.undoes(first);
            first = first == null ? change : first;
        } else if (line.kind() == Line.Kind.DIED_IN_PROBE) {
            diedInProbe = true;
        } else {
            observe(line, subject);
        }
    }

    private void signIn(Identity found) {
        boolean ours = found.table() == expected.table() && found.mutant() == expected.mutant();
        stamped |= ours && found.build() != Stamp.NONE.build() && found.build() == expected.build();
        unstamped |= ours && found.build() == Stamp.NONE.build();
        if (!ours || (found.build() != expected.build() && found.build() != Stamp.NONE.build())) {
            otherIdentity = found;
        }
        System.arraycopy(counts, 0, countsOfEarlierBoots, 0, counts.length);
    }

    private void observe(Line line, int subject) {
        if (line.kind() == Line.Kind.CALLS && subject < table.models().size()) {
            calls.merge(subject, line.number(1), Math::max);
        } else if (line.kind() == Line.Kind.CALLS
                && table.usesLayouts()
                && subject - table.models().size() < Notice.values().length) {
            notices.merge(List.of(Notice.values()).get(subject - table.models().size()), line.number(1), Math::max);
        } else if (line.kind() == Line.Kind.WOULD_APPLY
                && subject < table.mutants().size()) {
            wouldApply.set(subject);
        } else if (line.kind() == Line.Kind.VALUES
                && subject < 2 * table.items().size()) {
            // If the firmware did not report all values, the digest is random, so that no other execution seems to have
            // seen the same values.
            long digest = line.number(4) != 0
                    ? line.number(3)
                    : ThreadLocalRandom.current().nextLong();
            values.merge(
                    subject, new Observation.Values(line.number(1), line.number(2), digest), Observation.Values::and);
        } else if (line.kind() == Line.Kind.SAMPLE
                && subject < table.models().size() + (table.usesLayouts() ? 1 : 0)
                && line.bytes(2).length > 0) {
            int model = subject < table.models().size() ? subject : Observation.NO_MODEL;
            List<Observation.Message> own = messages.computeIfAbsent(model, _ -> new ArrayList<>());
            Observation.Message message =
                    new Observation.Message(HexFormat.of().formatHex(line.bytes(2)), line.number(1) != 0);
            if (own.size() < MOST_SAMPLES && !own.contains(message)) {
                own.add(message);
            }
        }
    }

    public synchronized ProbeRecord read() {
        // The first application is told before it is counted, and a crash may come between.
        long applied = Math.max(counts[2], first == null ? 0 : 1);
        return new ProbeRecord(
                stamped,
                unstamped,
                otherIdentity,
                new Applications(counts[0], counts[1], applied, first, counts[3] > 0 || undoneInALaterBoot),
                expected.mutant() == Identity.UNMUTATED
                        ? new Observation(calls, values, wouldApply, messages, notices, Map.of())
                        : null,
                diedInProbe);
    }
}
