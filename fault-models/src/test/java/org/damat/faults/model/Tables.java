package org.damat.faults.model;

import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;

/** Tables for tests. */
final class Tables {
    static final String HEADER = String.join(",", Column.TITLES) + "\n";

    private Tables() {}

    static FaultTable file(String bufferType, String text) {
        return FaultTableReader.read(new TableFile("t.csv", text), BufferLayout.of(bufferType, 0, "type"));
    }

    static FaultTable rows(String bufferType, String... rows) {
        return file(bufferType, HEADER + String.join("\n", rows));
    }
}
