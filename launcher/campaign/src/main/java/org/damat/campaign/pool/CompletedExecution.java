package org.damat.campaign.pool;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.damat.engine.journal.Execution;
import org.damat.execution.process.BoundedLog;
import org.damat.execution.worker.Outcome;

/** An execution, with the output and the files of its last test, which the journal does not hold. */
public record CompletedExecution(Execution execution, Outcome output) {
    /** Writes its log and, unless it passed, the files that a classic script wrote about it. */
    public void saveLog(Path log) throws IOException {
        output.log().save(log);
        if (!execution.passed()) {
            for (Map.Entry<String, BoundedLog> file : output.answerFiles().entrySet()) {
                file.getValue()
                        .save(log.resolveSibling(log.getFileName() + ".files").resolve(file.getKey()));
            }
        }
    }
}
