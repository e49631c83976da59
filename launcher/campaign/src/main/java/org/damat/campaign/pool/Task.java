package org.damat.campaign.pool;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.function.IOSupplier;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.ResourceLimits;
import org.damat.engine.plan.Workload;
import org.damat.execution.process.Exit;
import org.damat.execution.process.RunningCommand;
import org.damat.probes.record.Observation;
import org.damat.probes.record.ProbeRecord;

/** A job that the pool has admitted. Any thread may inspect or cancel it. */
public final class Task {
    private static final ResourceLimits BUILD_LIMITS = new ResourceLimits(Duration.ofHours(24), Long.MAX_VALUE, true);

    private final int id;
    private final Job job;
    private final long startTime = System.currentTimeMillis();
    private final AtomicInteger maxConcurrency = new AtomicInteger();
    private final List<RunningCommand> commands = new ArrayList<>();
    private boolean isCancelled;
    private volatile IOSupplier<ProbeRecord> recordReader = () -> ProbeRecord.NONE;

    Task(int id, Job job) {
        this.id = id;
        this.job = job;
    }

    public int getId() {
        return id;
    }

    public Job getJob() {
        return job;
    }

    /** Returns a handle for the task's next command, which is cancelled with the task. */
    synchronized RunningCommand createCommand(ResourceLimits limits) {
        RunningCommand command = new RunningCommand(limits.time(), limits.bytes());
        commands.add(command);
        if (isCancelled) {
            command.end(Exit.Cause.CANCELLED);
        }
        return command;
    }

    RunningCommand createBuildCommand() {
        return createCommand(BUILD_LIMITS);
    }

    void recordConcurrency(int jobCount) {
        maxConcurrency.accumulateAndGet(jobCount, Math::max);
    }

    void setRecordReader(IOSupplier<ProbeRecord> reader) {
        recordReader = reader;
    }

    /** Describes the task by its current command. */
    public synchronized Workload.Running getSnapshot() {
        if (commands.isEmpty()) {
            return new Workload.Running(id, job, 0, OptionalDouble.empty(), 0);
        }
        RunningCommand command = commands.getLast();
        return new Workload.Running(id, job, command.ageMillis(), command.cores(), command.bytes());
    }

    public synchronized long getCpuMillis() {
        return commands.isEmpty() ? 0 : commands.getLast().cpuMillis();
    }

    /** Returns what its probes have observed until now, or nothing if it has just ended. */
    public Optional<Observation> readObservation() {
        try {
            return Optional.ofNullable(recordReader.get().observation());
        } catch (IOException ended) {
            return Optional.empty();
        }
    }

    public synchronized void cancel() {
        isCancelled = true;
        commands.forEach(command -> command.end(Exit.Cause.CANCELLED));
    }

    public synchronized boolean isCancelled() {
        return isCancelled;
    }

    /** {@code exits} are those of the task's tests, and {@code outcome} is that of the last. */
    Execution.Usage getUsage(List<Exit> exits, TestOutcome outcome, int lastStartedId) {
        Exit last = exits.getLast();
        boolean isStarved = outcome.result() == TestOutcome.Result.TIMEOUT && last.isStarved();
        return new Execution.Usage(
                startTime,
                exits.stream().mapToLong(Exit::millis).sum(),
                exits.stream().mapToLong(Exit::cpuMillis).sum(),
                exits.stream().mapToLong(Exit::cpuWaitMillis).sum(),
                exits.stream().mapToLong(Exit::peakBytes).max().orElseThrow(),
                maxConcurrency.get(),
                maxConcurrency.get() > 1 && (isStarved || last.cause() == Exit.Cause.MEMORY_SHORTAGE),
                lastStartedId);
    }
}
