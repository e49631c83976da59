package org.damat.probes.jvm.runtime;

/** A length, a checksum or a count of a layout; {@code damat_measure} in the C runtime. */
final class MeasureRow {
    final int holder;
    final int first;
    final int last;
    final int end;
    final int array;
    final int factor;
    final int addend;
    final int divisor;
    private final String sumKind;
    private final boolean mirrorsResult;
    private final int extraByte;
    private final long polynomial;
    private final long initial;
    private final long finalXor;

    MeasureRow(RowWords row) {
        row.word(); // its kind, which its place among the layout's measures tells too
        holder = row.number();
        first = row.number();
        last = row.number();
        end = row.number();
        array = row.number();
        factor = row.number();
        addend = row.number();
        divisor = row.number();
        sumKind = row.word();
        mirrorsResult = row.flag();
        extraByte = row.number();
        polynomial = row.wide();
        initial = row.wide();
        finalXor = row.wide();
    }

    /** The checksum of those bytes, for a field of that many bits. */
    long sumOf(byte[] covered, int bits) {
        long sum = initial;
        for (int at = 0; at < covered.length + (extraByte < 0 ? 0 : 1); at++) {
            long next = at < covered.length ? covered[at] & 0xFF : extraByte;
            sum = ChecksumRow.takeIn(sumKind, bits, polynomial, sum, next, at);
        }
        return (mirrorsResult ? Long.reverse(sum) >>> (64 - bits) : sum) ^ finalXor;
    }
}
