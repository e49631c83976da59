package org.damat.probes.jvm.runtime;

import java.util.List;

/** A field of a layout; {@code damat_step} in the C runtime. */
final class StepRow {
    static final int AT_A_BYTE = 1;
    static final int SIGNATURE = 4;
    static final int MAY_BE_CUT = 8;
    static final int BEGINS_CUT = 16;
    static final int ENDS_CUT = 32;

    final String kind;
    final String count;
    private final int flags;
    final int bits;
    final boolean signed;
    final boolean littleEndian;
    final int depth;
    final int end;
    final int measure;
    final int position;
    final int amount;
    final List<TermRow> presence;
    final List<TermRow> match;

    StepRow(RowWords row, List<TermRow> terms) {
        kind = row.word().intern();
        count = row.word().intern();
        flags = row.number();
        bits = row.number();
        signed = row.word().equals("SIGNED");
        littleEndian = row.flag();
        depth = row.number();
        end = row.number();
        measure = row.number();
        position = row.number();
        amount = row.number();
        presence = row.part(terms);
        match = row.part(terms);
    }

    boolean is(String word) {
        return kind.equals(word) || count.equals(word);
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    boolean takesWhatIsLeft() {
        return is("REST") || is("OPTIONAL");
    }

    boolean isArray() {
        return !is("ONE") && !is("OPTIONAL");
    }

    long ones() {
        return -1L >>> (64 - bits);
    }

    boolean isNegative(long value) {
        return signed && value >>> (bits - 1) != 0;
    }

    /** How far up in a number the bits of the byte at that index lie. It is negative if some lie below the number. */
    private static int shiftOf(long index, long start, int bits, boolean littleEndian) {
        return (int) (littleEndian ? 8 * index - start : start + bits - 8 * index - 8);
    }

    /** Bytes past the limit read as zero. */
    static long bitsAt(byte[] bytes, long limit, long start, int bits, boolean littleEndian) {
        long value = 0;
        for (long index = start / 8; 8 * index < start + bits && index < limit; index++) {
            int shift = shiftOf(index, start, bits, littleEndian);
            long next = bytes[(int) index] & 0xFFL;
            value |= shift < 0 ? next >>> -shift : next << shift;
        }
        return value & (-1L >>> (64 - bits));
    }

    /** The part of a number that lies in the byte at that index. */
    byte byteOf(long value, long index, long start) {
        int shift = shiftOf(index, start, bits, littleEndian);
        return (byte) (shift < 0 ? value << -shift : value >>> shift);
    }
}
