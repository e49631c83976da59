package org.damat.execution.worker;

import java.io.IOException;
import org.damat.execution.process.BoundedLog;
import org.damat.execution.process.Exit;
import org.damat.execution.process.Monitor;
import org.damat.execution.process.RunningCommand;
import org.damat.faults.model.FaultTable;
import org.damat.probes.record.LineFilter;
import org.damat.probes.source.Stamp;
import org.damat.workspace.settings.Secrets;

/** Runs the user's scripts on the workers of one provider, any number at once. It decides nothing. */
public record Executor(
        Scripts scripts,
        FaultTable table,
        WorkerProvider provider,
        Monitor monitor,
        HarnessTests harness,
        SharedResources resources,
        Secrets secrets) {
    public Exit build(int mutant, Stamp stamp, RunningCommand watch, BoundedLog log) throws IOException {
        try (Worker worker = provider.forBuild(mutant, stamp);
                LineFilter output = new LineFilter(log, _ -> {})) {
            worker.openAnswers(mutant);
            Exit exit = monitor.run(worker.supervisor(), scripts.compile(mutant), watch, output);
            if (exit.status() == 0) {
                worker.built(mutant);
            }
            return exit;
        }
    }

    /** Opens a session whose tests run the program with the MUTATIONOPT {@code build}. */
    public TestSession openSession(int build, SandboxUse use) {
        return new TestSession(this, build, use);
    }

    /** Returns an empty log that masks secrets. */
    public BoundedLog createLog() {
        return new BoundedLog(secrets::mask);
    }

    /** Returns an executor whose tests do not load the intercepting library. */
    public Executor withoutPreload() {
        Scripts plain =
                new Scripts(scripts.workspace(), scripts.environment(), scripts.singleton(), scripts.seed(), false);
        return new Executor(plain, table, provider, monitor, harness, resources, secrets);
    }
}
