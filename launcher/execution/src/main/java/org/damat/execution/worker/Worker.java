package org.damat.execution.worker;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.damat.execution.process.Supervisor;

/** A supervisor and its folders, held for one job. Closing it gives it back to its provider, which keeps it if it can. */
public interface Worker extends Closeable {
    Supervisor supervisor();

    /** Where damat finds the job's own folder, which starts empty. */
    Path folder();

    /** Where the job finds it. */
    Path inside();

    /** Makes the empty results/run_N that a classic script writes to, and returns where damat finds it. */
    Path openAnswers(int mutant) throws IOException;

    /** Is called when the compile script has succeeded. */
    default void built(int mutant) throws IOException {}

    /** Maps a path as a test sees it to the path at which damat finds it. */
    Path locate(Path path);

    /**
     * Returns the change time of each file that tests have written, by its path as they see it. Without a sandbox, those
     * are the project's files that changed at or after {@code since}.
     */
    Map<Path, FileTime> findChangedFiles(FileTime since);

    /** Returns false only if its tests have left no file. No further test may run afterwards. */
    boolean mayHaveWrittenFiles();

    /** Whether tests see the project through an overlay file system. */
    default boolean hasOverlay() {
        return false;
    }

    /** The memory that the job's files take. */
    default long fileBytes() {
        return 0;
    }
}
