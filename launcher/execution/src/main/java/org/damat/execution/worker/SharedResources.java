package org.damat.execution.worker;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.commons.io.function.IOSupplier;
import org.damat.workspace.harness.HarnessTest;

/** Makes a test wait while another has what its harness says that it must not share. Tests get their turns in order. */
public final class SharedResources {
    private final ReentrantReadWriteLock machine = new ReentrantReadWriteLock(true);
    private final Map<String, Lock> named = new ConcurrentHashMap<>();
    private final boolean sandboxed;

    /** A sandbox has files, ports and devices of its own, so tests in sandboxes share only the processors. */
    public SharedResources(boolean sandboxed) {
        this.sandboxed = sandboxed;
    }

    <T> T holding(HarnessTest.Sharing sharing, IOSupplier<T> work) throws IOException {
        // All tests take their locks in the same order, so no two can wait for each other.
        List<Lock> locks = new ArrayList<>();
        if (!sandboxed) {
            sharing.resources().stream()
                    .sorted()
                    .forEach(name -> locks.add(named.computeIfAbsent(name, _ -> new ReentrantLock(true))));
        }
        locks.add(sharing.runsAlone() ? machine.writeLock() : machine.readLock());
        locks.forEach(Lock::lock);
        try {
            return work.get();
        } finally {
            locks.forEach(Lock::unlock);
        }
    }
}
