package org.damat.probes.jvm.runtime;

import java.nio.ByteBuffer;

/** Some bits of some bytes. A message is a buffer's bytes from 0 to its limit. */
final class FieldRow {
    final int index;
    final int span;
    final int bits;

    /** Whether a layout says where it is. The index is then that of its path. */
    final boolean named;

    private final boolean littleEndian;
    private final int shift;
    private final boolean signed;
    final boolean real;

    FieldRow(RowWords row) {
        index = row.number();
        span = row.number();
        named = row.number() == 0; // the size of an element, which is otherwise a byte here
        littleEndian = row.flag();
        shift = row.number();
        bits = row.number();
        String encoding = row.word();
        signed = encoding.equals("SIGNED");
        real = encoding.equals("REAL");
    }

    static boolean isBetween(long rank, long lowest, long highest) {
        return Long.compareUnsigned(rank, lowest) >= 0 && Long.compareUnsigned(rank, highest) <= 0;
    }

    /** Where that many bytes from the index begin, or -1 if they are not all in the message. */
    static int locate(int index, int span, ByteBuffer message) {
        int first = index < 0 ? message.limit() + index : index;
        return first >= 0 && span <= message.limit() - first ? first : -1;
    }

    int find(ByteBuffer message) {
        return locate(index, span, message);
    }

    long mask() {
        return -1L >>> (64 - bits);
    }

    /** Of the byte that has so many less significant ones. */
    private int place(int at, int significance) {
        return at + (littleEndian ? significance : span - 1 - significance);
    }

    long read(ByteBuffer message, int at) {
        long whole = 0;
        for (int significance = 0; significance < span; significance++) {
            whole |= (message.get(place(at, significance)) & 0xFFL) << (8 * significance);
        }
        return (whole >>> shift) & mask();
    }

    void toggle(ByteBuffer message, int at, long flips) {
        for (int significance = 0; significance < span; significance++) {
            int place = place(at, significance);
            message.put(place, (byte) (message.get(place) ^ (flips << shift >>> (8 * significance))));
        }
    }

    /** Ranks, compared as unsigned numbers, are in the order of the values. For an integer this undoes itself. */
    long rank(long raw) {
        long sign = 1L << (bits - 1);
        if (real && (raw & sign) != 0) {
            return ~raw & mask();
        }
        return signed || real ? raw ^ sign : raw;
    }

    double decode(long raw) {
        return bits == 32 ? Float.intBitsToFloat((int) raw) : Double.longBitsToDouble(raw);
    }

    long encode(double value) {
        return bits == 32 ? Float.floatToRawIntBits((float) value) & mask() : Double.doubleToRawLongBits(value);
    }
}
