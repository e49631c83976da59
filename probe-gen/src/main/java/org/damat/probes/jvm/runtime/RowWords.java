package org.damat.probes.jvm.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.Supplier;

/** The generated tables, word by word. */
public final class RowWords {
    private final StringTokenizer words;

    public RowWords(String text) {
        words = new StringTokenizer(text);
    }

    String word() {
        return words.nextToken();
    }

    long wide() {
        return Long.parseLong(word());
    }

    int number() {
        return Integer.parseInt(word());
    }

    boolean flag() {
        return number() != 0;
    }

    /** A number of rows, and then those. */
    <T> List<T> table(Supplier<T> row) {
        List<T> rows = new ArrayList<>();
        for (int left = number(); left > 0; left--) {
            rows.add(row.get());
        }
        return rows;
    }

    /** Some consecutive rows of an earlier table. */
    <T> List<T> part(List<T> table) {
        return table.subList(number(), number());
    }
}
