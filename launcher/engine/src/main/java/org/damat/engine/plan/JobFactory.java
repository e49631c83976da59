package org.damat.engine.plan;

import org.damat.engine.journal.Started;
import org.damat.engine.verdict.SuiteReliability;
import org.damat.engine.verdict.TestBaseline;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.probes.record.Identity;

/** Creates the job that runs a test, with its resource limits and its concurrency limit. */
record JobFactory(Started.Rules rules, FaultTable table, SuiteReliability reliability) {
    Job.Run createBaseline(TestBaseline test) {
        return createUnmutated(test, Job.Purpose.BASELINE, ResourceLimits.ofBaseline(test.getListed()));
    }

    Job.Run createControl(TestBaseline test) {
        ResourceLimits limits =
                ResourceLimits.of(test.getListed(), test.getCost().orElseThrow());
        // The test may only have become slower, and must not be taken for down.
        boolean isSlow = test.getExecutions().getLast().hitSoftTimeout();
        return createUnmutated(
                test,
                test.getStreak().getLength() > 0 ? Job.Purpose.RETRY : Job.Purpose.CONTROL,
                isSlow ? limits.extendedTo(rules.hangMillis()) : limits);
    }

    private Job.Run createUnmutated(TestBaseline test, Job.Purpose purpose, ResourceLimits limits) {
        int concurrencyLimit = test.getStreak().isBackingOff()
                ? 1
                : reliability.getTest(test.getIndex()).getConcurrencyLimit();
        return new Job.Run(
                Identity.UNMUTATED,
                Identity.UNMUTATED,
                test.getPrerequisites(),
                test.getIndex(),
                purpose,
                limits,
                concurrencyLimit,
                test.getCost());
    }

    /** The timeout is the hang limit with {@code useHangLimit}, and wherever there are no repeats. */
    Job.Run createMutated(
            int mutantId, TestBaseline test, Job.Purpose purpose, boolean useHangLimit, int concurrencyLimit) {
        Mutant mutant = table.mutants().get(mutantId);
        ResourceLimits limits =
                ResourceLimits.of(test.getListed(), test.getCost().orElseThrow());
        if (useHangLimit || !rules.confirm() || limits.time().toMillis() >= rules.hangMillis()) {
            limits = limits.extendedTo(rules.hangMillis());
        }
        return new Job.Run(
                mutantId,
                rules.perMutant()
                        ? purpose.getSelector(mutantId, table.mutants().size())
                        : Identity.UNMUTATED,
                test.getPrerequisites(),
                test.getIndex(),
                purpose,
                limits.allowingDelays(
                        mutant.delayPerCall(), test.getObservations().calls(table.modelOf(mutant))),
                concurrencyLimit,
                test.getCost());
    }
}
