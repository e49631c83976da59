package org.damat.probes.jvm.runtime;

/** A field of a layout that a row or a condition names; {@code damat_path} in the C runtime. */
final class PathRow {
    static final int EVERY = Integer.MAX_VALUE;
    static final int WHOLE = Integer.MAX_VALUE - 1;

    final int step;
    final int array;
    final boolean mayResize;
    final int compared;
    final int element;
    final int[] indexes;

    PathRow(RowWords row) {
        step = row.number();
        array = row.number();
        mayResize = row.flag();
        compared = row.number();
        element = row.number();
        indexes = new int[] {row.number(), row.number(), row.number(), row.number()};
    }
}
