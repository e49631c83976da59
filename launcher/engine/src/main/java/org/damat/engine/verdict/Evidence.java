package org.damat.engine.verdict;

import java.util.List;
import java.util.function.Predicate;
import org.damat.engine.journal.Execution;
import org.damat.engine.result.Observations;
import org.damat.faults.model.Mutant;

/**
 * All that the evaluation of one mutant with one test depends on.
 *
 * @param executions the executions with the mutant, in the order in which they ended
 * @param isProbeVerified whether a pass with another mutant has shown that the probe itself does not fail the test
 * @param startedClean whether an execution was safe from the state that earlier executions left
 * @param confirm whether a kill needs repeats
 */
record Evidence(
        Mutant mutant,
        List<Execution> executions,
        List<Execution> nullMutantExecutions,
        boolean isProbeVerified,
        Observations observations,
        KillCriteria criteria,
        PassHistory passes,
        int lastFlakyFailureId,
        Predicate<Execution> startedClean,
        boolean confirm,
        int lastIdBeforeResume) {}
