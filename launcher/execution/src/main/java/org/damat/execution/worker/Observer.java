package org.damat.execution.worker;

import java.io.IOException;
import java.nio.file.Path;
import org.damat.execution.process.BoundedLog;
import org.damat.probes.record.Line;
import org.damat.workspace.command.Command;

/** What another module adds to one execution. It hears the lines that probes write, by whichever way they come. */
public interface Observer {
    Observer NONE = new Observer() {
        @Override
        public boolean listens() {
            return false;
        }
    };

    default boolean listens() {
        return true;
    }

    /** {@code inside} is the execution's own folder, as the test sees it. */
    default Command around(Command test, Path inside) {
        return test;
    }

    default void heard(Line line) {}

    /** While the execution's own folder is still there. */
    default void ended(Path folder, BoundedLog log) throws IOException {}
}
