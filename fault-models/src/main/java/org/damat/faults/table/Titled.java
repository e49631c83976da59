package org.damat.faults.table;

import java.util.List;

/** A column that a table's header names. */
public interface Titled {
    String title();

    /** The titles that a header may give it. */
    default List<String> spellings() {
        return List.of(title());
    }
}
