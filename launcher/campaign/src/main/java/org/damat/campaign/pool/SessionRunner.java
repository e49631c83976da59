package org.damat.campaign.pool;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.damat.campaign.open.Oracle;
import org.damat.campaign.outcome.OutcomeClassifier;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.ResourceLimits;
import org.damat.execution.process.Exit;
import org.damat.execution.worker.Outcome;
import org.damat.execution.worker.TestRun;
import org.damat.execution.worker.TestSession;
import org.damat.execution.worker.Worker;
import org.damat.probes.record.Identity;

/** Runs tests of one task in one session, and classifies the outcome of each. */
record SessionRunner(Task task, TestSession session, Identity program, int build, boolean requiresBuildId)
        implements Closeable {
    /** One test's raw output and its outcome. */
    record Step(Outcome output, TestOutcome outcome) {
        boolean allowsNextTest() {
            return outcome.result() == TestOutcome.Result.PASSED || outcome.result() == TestOutcome.Result.SKIPPED;
        }
    }

    Step run(TestTarget test, ResourceLimits limits, Oracle oracle, OutputStream echo) throws IOException {
        String name = test.listed().name();
        Outcome output = session.run(
                new TestRun(name, program, build, limits.time()),
                task.createCommand(limits),
                oracle,
                echo,
                task::setRecordReader);
        boolean hasOverlay =
                output.exit().cause() == Exit.Cause.ITSELF && getWorker().hasOverlay();
        OutcomeClassifier.Expected expected =
                new OutcomeClassifier.Expected(name, program, limits, test.rows(), hasOverlay, requiresBuildId);
        return new Step(output, OutcomeClassifier.classify(output, expected));
    }

    Worker getWorker() throws IOException {
        return session.getWorker();
    }

    @Override
    public void close() throws IOException {
        session.close();
    }
}
