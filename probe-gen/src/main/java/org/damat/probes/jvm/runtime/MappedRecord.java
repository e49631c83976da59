package org.damat.probes.jvm.runtime;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The record as a file that every process of a test maps, so that it outlasts a crash. */
final class MappedRecord {
    private static final VarHandle WORD = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long[] SAMPLED_CALLS = {0, 1, 2, 3, 4, 9, 49, 499};

    private final ByteBuffer file;
    private final RecordLayout layout;

    private MappedRecord(ByteBuffer file, RecordLayout layout) {
        this.file = file.order(ByteOrder.LITTLE_ENDIAN);
        this.layout = layout;
    }

    /** Says who we are. There is no record unless the launcher expects us, since the layout may not be ours. */
    static @Nullable MappedRecord signIn(String path, RecordLayout layout, long table, long build, int mutant) {
        // A channel refuses a thread that has been interrupted.
        boolean interrupted = Thread.interrupted();
        try (RandomAccessFile opened =
                new File(path).length() < RecordLayout.HEAD_BYTES ? null : new RandomAccessFile(path, "rw")) {
            MappedRecord record = opened == null
                    ? null
                    : new MappedRecord(
                            opened.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, opened.length()), layout);
            return record != null && record.get(0) == RecordLayout.MAGIC && record.expects(table, build, mutant)
                    ? record
                    : null;
        } catch (IOException unreachable) {
            return null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean expects(long table, long build, int mutant) {
        int at = RecordLayout.EXPECTED;
        if (get(at) == table && get(at + 16) == mutant && (get(at + 8) == build || build == 0)) {
            put(build == 0 ? RecordLayout.UNSTAMPED : RecordLayout.STAMPED, 1);
            return true;
        }
        put(RecordLayout.OTHER_IDENTITY, table, build, mutant);
        put(RecordLayout.OTHER_IDENTITIES, 1);
        return false;
    }

    private long get(int at) {
        return file.getLong(at);
    }

    private void put(int at, long... words) {
        for (int word = 0; word < words.length; word++) {
            file.putLong(at + 8 * word, words[word]);
        }
    }

    private long tally(int at) {
        long earlier = get(at);
        file.putLong(at, earlier + 1);
        return earlier;
    }

    private boolean claim(int at) {
        return get(at) == 0 && (long) WORD.getAndSet(file, at, 1L) == 0;
    }

    private void raise(int at, long to) {
        long found = get(at);
        while (Long.compareUnsigned(found, to) < 0 && !WORD.compareAndSet(file, at, found, to)) {
            found = (long) WORD.getVolatile(file, at);
        }
    }

    void call(boolean tooShort) {
        tally(RecordLayout.ACTIVE_CALLS);
        if (tooShort) {
            tally(RecordLayout.SHORT_CALLS);
        }
    }

    void change(long before, long after) {
        tally(RecordLayout.APPLICATIONS);
        if (claim(RecordLayout.FIRST_CLAIMED)) {
            String probes = MappedRecord.class.getNestHost().getName();
            StackTraceElement caller = Arrays.stream(new Throwable().getStackTrace())
                    .filter(frame -> !frame.getClassName().startsWith(probes))
                    .findFirst()
                    .orElseThrow();
            byte[] name = String.valueOf(caller.getFileName()).getBytes(StandardCharsets.UTF_8);
            put(RecordLayout.FIRST_CHANGE, before, after, caller.getLineNumber());
            file.duplicate()
                    .position(RecordLayout.FIRST_FILE)
                    .put(name, 0, Math.min(name.length, RecordLayout.FILE_BYTES));
            WORD.setRelease(file, RecordLayout.FIRST_COMPLETE, 1L);
        } else if (before == get(RecordLayout.FIRST_CHANGE + 8) && after == get(RecordLayout.FIRST_CHANGE)) {
            put(RecordLayout.UNDONE, 1);
        }
    }

    /** A probe throws, which is to Java what a fatal read or write is to C. */
    void failure() {
        put(RecordLayout.MARKS, -1);
    }

    void message(int model, ByteBuffer message) {
        sample(model, Arrays.binarySearch(SAMPLED_CALLS, tally(layout.calls(model))), message);
    }

    /** A message that no model of its probe has taken. */
    void untouched(ByteBuffer message, boolean signed) {
        long earlier = tally(layout.notice(signed ? RecordLayout.SIGNED : RecordLayout.UNMATCHED));
        sample(layout.models, signed || earlier >= RecordLayout.SAMPLES ? -1 : (int) earlier, message);
    }

    private void sample(int model, int slot, ByteBuffer message) {
        if (slot >= 0 && claim(layout.sample(model, slot))) {
            int at = layout.sample(model, slot);
            int kept = Math.min(message.limit(), RecordLayout.SAMPLE_BYTES);
            file.duplicate().position(at + 24).put(message.duplicate().limit(kept));
            put(at + 8, kept, kept == message.limit() ? 1 : 0);
        }
    }

    long valuesSoFar(int number) {
        return get(layout.values(number));
    }

    void value(int number, long rank) {
        int at = layout.values(number);
        raise(at + 8, ~rank);
        raise(at + 16, rank);
        file.putLong(at + 24, get(at + 24) + new Draws(rank).next());
        tally(at);
    }

    boolean isKnownToApply(int mutant) {
        return (get(layout.wouldApply(mutant)) & (1L << mutant)) != 0;
    }

    void wouldApply(int mutant) {
        WORD.getAndBitwiseOr(file, layout.wouldApply(mutant), 1L << mutant);
    }
}
