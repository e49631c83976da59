package org.damat.probes.jvm.runtime;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A checksum that is kept right, so that a mutant reaches the code behind the check. */
public final class ChecksumRow {
    private final FieldRow field;
    private final List<TermRow> terms;
    private final int from;
    private final int to;
    private final long polynomial;
    private final long initial;
    private final long finalXor;
    private final String kind;

    public ChecksumRow(RowWords row, List<TermRow> allTerms) {
        field = new FieldRow(row);
        terms = row.part(allTerms);
        from = row.number();
        to = row.number();
        polynomial = row.wide();
        initial = row.wide();
        finalXor = row.wide();
        kind = row.word();
    }

    /** Those that are right now, and that do not lie in the {@code span} bytes from {@code target}. */
    static List<ChecksumRow> rightOnes(List<ChecksumRow> all, ByteBuffer message, int target, int span) {
        List<ChecksumRow> right = new ArrayList<>(0);
        for (ChecksumRow checksum : all) {
            int stored = checksum.field.find(message);
            boolean aimedAt = stored < target + span && target < stored + checksum.field.span;
            if (!aimedAt && TermRow.areMet(checksum.terms, message, null) && checksum.wrongBits(message) == 0) {
                right.add(checksum);
            }
        }
        return right;
    }

    /** One checksum may cover another, so there are as many rounds as checksums. */
    static void repair(List<ChecksumRow> right, ByteBuffer message) {
        for (int round = 0; round < right.size(); round++) {
            for (ChecksumRow checksum : right) {
                checksum.field.toggle(message, checksum.field.find(message), checksum.wrongBits(message));
            }
        }
    }

    /** All ones if it cannot be computed for this message. Where it covers its own place, that counts as zero. */
    public long wrongBits(ByteBuffer message) {
        int stored = field.find(message);
        int first = FieldRow.locate(from, 1, message);
        int last = FieldRow.locate(to, 1, message);
        if (stored < 0 || first < 0 || first > last) {
            return -1;
        }
        long sum = initial;
        for (int at = first; at <= last; at++) {
            long next = at >= stored && at < stored + field.span ? 0 : message.get(at) & 0xFF;
            sum = takeIn(kind, field.bits, polynomial, sum, next, at - first);
        }
        return sum ^ finalXor ^ field.read(message, stored);
    }

    /** Takes one more byte into a checksum of that many bits. */
    static long takeIn(String kind, int bits, long polynomial, long sum, long next, int position) {
        long ones = -1L >>> (64 - bits);
        if (kind.equals("SUM") || kind.equals("XOR")) {
            return (kind.equals("SUM") ? sum + next : sum ^ next) & ones;
        }
        if (kind.equals("ONES_COMPLEMENT")) {
            long wide = sum + (position % 2 == 0 ? next << 8 : next);
            return (wide + (wide >>> bits)) & ones;
        }
        if (kind.equals("FLETCHER")) {
            long low = ((sum & 0xFF) + next) % 255;
            return ((sum >>> 8) + low) % 255 << 8 | low;
        }
        boolean reflected = kind.equals("REFLECTED_CRC");
        long crc = sum;
        for (int bit = 0; bit < 8; bit++) {
            long out = (reflected ? crc ^ (next >>> bit) : (crc >>> (bits - 1)) ^ (next >>> (7 - bit))) & 1;
            crc = (reflected ? crc >>> 1 : crc << 1) ^ (out * polynomial);
        }
        return crc & ones;
    }
}
