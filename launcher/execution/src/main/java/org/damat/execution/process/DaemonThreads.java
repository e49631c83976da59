package org.damat.execution.process;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that never keep damat from exiting. They are platform threads, which a sandbox needs; see {@link Supervisor}. */
public final class DaemonThreads {
    private DaemonThreads() {}

    public static Thread thread(Runnable work) {
        return Thread.ofPlatform().daemon().unstarted(work);
    }

    /** A pool that grows as needed, and whose threads never end while damat runs. */
    static ExecutorService lastingPool() {
        return new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                Long.MAX_VALUE,
                TimeUnit.NANOSECONDS,
                new SynchronousQueue<>(),
                DaemonThreads::thread);
    }
}
