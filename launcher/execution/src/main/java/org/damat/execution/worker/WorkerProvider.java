package org.damat.execution.worker;

import java.io.Closeable;
import java.io.IOException;
import org.damat.probes.source.Stamp;

/** Where jobs happen. Any thread may ask it for a worker. */
public interface WorkerProvider extends Closeable {
    /** Stamps the header for a build, which then replaces any earlier one for that mutant. */
    Worker forBuild(int mutant, Stamp stamp) throws IOException;

    /** For a test on the program of that build. */
    Worker forTest(int build, SandboxUse use) throws IOException;

    /** Whether tests cannot change the user's files. */
    boolean isSandboxed();

    /** Reports that an overlay has failed a test. Confirmations then use a copy of the project, even an expensive one. */
    default void avoidOverlays() {}

    /** Whether a new build destroys the one before. */
    boolean holdsOneBuild();

    /** Frees what a mutant's build took. */
    default void discard(int build) throws IOException {}
}
