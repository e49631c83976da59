package org.damat.importers.dbc;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.damat.faults.layout.LayoutColumn;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.Definitions;
import org.damat.importers.model.Message;

/** Makes a layout of each frame: its identifier, and its signals at their bit positions. */
public final class DbcImporter {
    private static final long EXTENDED = 1L << 31;
    private static final long LARGEST_STANDARD_ID = 0x7FF;
    private static final long LARGEST_EXTENDED_ID = (1L << 29) - 1;

    /** In J1939, a PDU format below this is followed by a destination address, which is no part of the group's number. */
    private static final int FIRST_BROADCAST_FORMAT = 240;

    private final Definitions definitions = new Definitions(Optional.of("Can"));
    private final DbcFile file;
    private final Map<Long, Long> framesPerGroup;

    private DbcImporter(Path path) {
        this.file = new DbcFile(path, definitions);
        this.framesPerGroup =
                file.frames().stream().filter(this::isJ1939).collect(groupingBy(DbcImporter::group, counting()));
    }

    public static Definitions read(Path path) {
        DbcImporter importer = new DbcImporter(path);
        importer.file.frames().forEach(importer::add);
        return importer.definitions;
    }

    private void add(DbcFile.Frame frame) {
        Message message = definitions.newMessage(
                file.about("SystemMessageLongSymbol", frame, "").orElse(frame.name()), frame.place());
        try {
            if ((frame.id() & ~EXTENDED) > LARGEST_EXTENDED_ID) {
                throw new CannotExpress(frame.place(), "its identifier has more than 29 bits, so no bus carries it");
            }
            new DbcSignals(file, frame, message, definitions).addAll();
            int signals = message.fields().size();
            addIdentifier(frame, message);
            // The signals were added first so that they keep their names.
            Collections.rotate(message.fields(), -signals);
            definitions.add(message);
        } catch (CannotExpress cannot) {
            definitions.leaveOut(message.name(), cannot.place(), "the message " + message.name(), cannot.why());
        }
    }

    private boolean isJ1939(DbcFile.Frame frame) {
        return frame.id() > LARGEST_STANDARD_ID && file.isJ1939(frame);
    }

    /** The parameter group number of J1939. */
    private static long group(DbcFile.Frame frame) {
        long group = (frame.id() >> 8) & 0x3FFFF;
        return isBroadcast(group) ? group : group & ~0xFF;
    }

    private static boolean isBroadcast(long group) {
        return ((group >> 8) & 0xFF) >= FIRST_BROADCAST_FORMAT;
    }

    /** A J1939 message may have any priority and any addresses, unless the database has its group twice. */
    private void addIdentifier(DbcFile.Frame frame, Message message) throws CannotExpress {
        if (!isJ1939(frame)) {
            matchBits(
                    message,
                    "can_id",
                    0,
                    Integer.SIZE,
                    frame.id() > LARGEST_STANDARD_ID ? frame.id() | EXTENDED : frame.id());
            return;
        }
        matchBits(message, "can_extended", 31, 1, EXTENDED);
        if (framesPerGroup.getOrDefault(group(frame), 0L) > 1) {
            matchBits(message, "pgn_and_addresses", 0, 26, frame.id());
        } else if (isBroadcast(group(frame))) {
            matchBits(message, "pgn", 8, 18, frame.id());
        } else {
            matchBits(message, "pdu_format", 16, 10, frame.id());
        }
    }

    private static void matchBits(Message message, String name, int position, int bits, long id) throws CannotExpress {
        message.add(name)
                .set(LayoutColumn.TYPE, "ID")
                .set(LayoutColumn.BITS, bits)
                .set(LayoutColumn.POSITION, position)
                .set(LayoutColumn.MATCH, "0x%X".formatted((id >> position) & ((1L << bits) - 1)));
    }
}
