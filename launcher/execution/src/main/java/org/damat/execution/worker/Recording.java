package org.damat.execution.worker;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.damat.execution.sandbox.FolderScan;
import org.damat.faults.model.FaultTable;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Line;
import org.damat.probes.record.LineFilter;
import org.damat.probes.record.ProbeRecord;
import org.damat.probes.record.RecordFile;
import org.damat.probes.record.RecordLines;
import org.damat.workspace.command.Command;

/** The files through which one execution's probes report, and the lines that they write into its output. */
final class Recording {
    private static final String NOTES = "notes";
    private static final int MOST_NOTE_BYTES = 64 << 20;

    private final Path folder;
    private final Observer observer;
    private final RecordFile file;
    private final RecordLines lines;

    Recording(Path folder, FaultTable table, Identity expected, long seed, Observer observer) throws IOException {
        this.folder = folder;
        this.observer = observer;
        this.file = RecordFile.create(folder.resolve(Scripts.RECORD), table, expected, seed);
        this.lines = new RecordLines(table, expected);
        if (observer.listens()) {
            openToAll(Files.createFile(folder.resolve(NOTES)));
        }
        openToAll(folder.resolve(Scripts.RECORD));
    }

    /** A test of root's may become another user before its first probe. */
    private static void openToAll(Path file) {
        if (FolderScan.isRoot()) {
            file.toFile().setWritable(true, false);
        }
    }

    ProbeRecord soFar() throws IOException {
        return file.read();
    }

    Command around(Command test, Path inside) {
        return observer.listens()
                ? observer.around(
                        test.with(Map.of("DAMAT_NOTES", inside.resolve(NOTES).toString())), inside)
                : test;
    }

    void heard(Line line) {
        lines.add(line);
        observer.heard(line);
    }

    ProbeRecord read() throws IOException {
        if (observer.listens() && Files.isRegularFile(folder.resolve(NOTES))) {
            try (InputStream notes = Files.newInputStream(folder.resolve(NOTES));
                    LineFilter filter = new LineFilter(OutputStream.nullOutputStream(), observer::heard)) {
                filter.write(notes.readNBytes(MOST_NOTE_BYTES));
            }
        }
        return file.read().and(lines.read());
    }
}
