package org.damat.campaign.pool;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.damat.engine.plan.Capacity;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.Workload;

/** Admits jobs when the machine has capacity for them, and gives each an id. Any thread may call any method. */
public final class Pool {
    private static final long POLL_MILLIS = 8;

    private final Capacity capacity;
    private final Object queue = new Object();
    private final Set<Task> running = new LinkedHashSet<>();
    private int lastId;
    private boolean isCancelling;

    /** Jobs get the ids after {@code lastId}. */
    Pool(Capacity capacity, int lastId) {
        this.capacity = capacity;
        this.lastId = lastId;
    }

    public Capacity getCapacity() {
        return capacity;
    }

    /** Returns the admitted tasks in the order in which they started. */
    public synchronized List<Task> getTasks() {
        return List.copyOf(running);
    }

    public synchronized List<Workload.Running> getRunning() {
        return running.stream().map(Task::getSnapshot).toList();
    }

    /** Returns nothing if {@code job} does not fit now. The task keeps its capacity until it is released. */
    public synchronized Optional<Task> tryAdmit(Job job) {
        if (!isCancelling && !capacity.admits(job, getRunning())) {
            return Optional.empty();
        }
        Task task = new Task(++lastId, job);
        if (isCancelling) {
            task.cancel();
        }
        running.add(task);
        running.forEach(other -> other.recordConcurrency(running.size()));
        return Optional.of(task);
    }

    /** Waits until {@code job} fits. Only the first waiting thread polls. */
    Task admit(Job job) throws InterruptedException {
        synchronized (queue) {
            synchronized (this) {
                Optional<Task> task = tryAdmit(job);
                while (task.isEmpty()) {
                    wait(POLL_MILLIS);
                    task = tryAdmit(job);
                }
                return task.get();
            }
        }
    }

    public synchronized void release(Task task) {
        running.remove(task);
        notifyAll();
    }

    /** While {@code cancelling} is set, running tasks are cancelled, and so is every task that is admitted. */
    public synchronized void setCancelling(boolean cancelling) {
        isCancelling = cancelling;
        if (cancelling) {
            running.forEach(Task::cancel);
        }
    }

    synchronized int getLastId() {
        return lastId;
    }
}
