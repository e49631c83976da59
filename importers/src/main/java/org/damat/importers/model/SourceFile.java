package org.damat.importers.model;

import java.nio.file.Files;
import java.nio.file.Path;
import org.damat.faults.problem.Problem;
import org.damat.faults.table.TableFile;

/** Reads the bytes of a definition. */
public final class SourceFile {
    public static final int MOST_MEGABYTES = 64;

    private SourceFile() {}

    public static void requireReadable(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            String what = Files.exists(file) ? "is not a file that you can read" : "does not exist";
            throw new Problem(
                            Problem.shownPath(file),
                            what,
                            "Name a CAN database, an XTCE or MAVLink file, or a C header")
                    .refusal();
        }
    }

    public static byte[] bytes(Path file) {
        requireReadable(file);
        return TableFile.bytes(file, "its name", MOST_MEGABYTES);
    }
}
