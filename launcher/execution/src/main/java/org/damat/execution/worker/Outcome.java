package org.damat.execution.worker;

import java.util.Map;
import org.damat.execution.process.BoundedLog;
import org.damat.execution.process.Exit;
import org.damat.probes.record.ProbeRecord;

/**
 * All that one execution left, with no judgement of it.
 *
 * @param classicProbesRan whether it wrote coverage as the header of classic DAMAt does
 * @param answerFiles by name, the files that the script left in results/run_N
 * @param prepared false if the script before the test did not succeed
 * @param afterStatus the exit status of the script after the test; 0 if there is none
 */
public record Outcome(
        Exit exit,
        ProbeRecord record,
        boolean classicProbesRan,
        BoundedLog log,
        Map<String, BoundedLog> answerFiles,
        boolean prepared,
        int afterStatus) {
    /** Of an execution whose worker did not start, or went away. */
    static Outcome lost(Exit exit, BoundedLog log) {
        return new Outcome(exit, ProbeRecord.NONE, false, log, Map.of(), true, 0);
    }
}
