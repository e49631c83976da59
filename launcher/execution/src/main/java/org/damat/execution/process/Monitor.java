package org.damat.execution.process;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.damat.workspace.command.Command;

/**
 * Looks at the running commands many times a second. It ends one that passes a limit, and the largest when all together are
 * about to fill the machine. An address-space limit would be simpler, but sanitizers cannot run under one.
 */
public final class Monitor implements AutoCloseable {
    private static final long STEP_MILLIS = 20;
    private static final long SHORTEST_PAUSE_MILLIS = 40;
    private static final long PAUSE_MILLIS_PER_COMMAND = 3;
    static final double USABLE_MEMORY = 0.8;

    private final Machine machine;
    private final Set<RunningCommand> watched = ConcurrentHashMap.newKeySet();
    private final Thread thread = DaemonThreads.thread(this::watch);

    public Monitor(Machine machine) {
        this.machine = machine;
        thread.start();
    }

    public Exit run(Supervisor supervisor, Command command, RunningCommand watch, OutputStream log) throws IOException {
        watched.add(watch);
        try {
            return supervisor.run(command, watch, log);
        } finally {
            watched.remove(watch);
        }
    }

    private void watch() {
        try {
            for (long waited = 0; ; waited += STEP_MILLIS) {
                Thread.sleep(STEP_MILLIS);
                // Sampling grows with the number of commands, and is to stay a small part of the load.
                if (waited >= Math.max(SHORTEST_PAUSE_MILLIS, watched.size() * PAUSE_MILLIS_PER_COMMAND)) {
                    sample();
                    waited = 0;
                }
                watched.forEach(RunningCommand::enforce);
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void sample() {
        List<RunningCommand> due = watched.stream()
                .filter(watch -> watch.supervisor().isPresent() && watch.ageMillis() >= STEP_MILLIS)
                .toList();
        if (due.isEmpty()) {
            return;
        }
        long now = System.nanoTime();
        ProcessTree tree = new ProcessTree(ProcessState.since(
                due.stream().mapToLong(RunningCommand::firstPid).min().orElseThrow()));
        due.forEach(watch ->
                watch.supervisor().ifPresent(supervisor -> watch.sample(tree.below(supervisor.pid()), now)));
        if (due.stream().mapToLong(RunningCommand::bytes).sum() > machine.freeBytes() * USABLE_MEMORY) {
            Collections.max(due, Comparator.comparingLong(RunningCommand::bytes))
                    .end(Exit.Cause.MEMORY_SHORTAGE);
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
