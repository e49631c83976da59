package org.damat.execution.process;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One command as others see it while it runs: its limits, what it has been seen to use, and the means to end it. */
public final class RunningCommand {
    private static final double MILLIS_PER_TICK = 10;
    private static final int MAX_IDLE_SAMPLE_COUNT = 4;

    /** If a supervisor has not reported this long after its command was killed, it never will. */
    private static final Duration KILL_TIMEOUT = Duration.ofSeconds(10);

    private final Duration timeLimit;
    private final long memoryLimit;
    private LongSupplier fileBytes = () -> 0;
    private @Nullable Supervisor supervisor;
    private Exit.@Nullable Cause cause;
    private boolean over;
    private long firstPid;
    private long began = System.nanoTime();
    private long ended;
    private long sampled = began;
    private long ticks;
    private double starvedMillis;
    private int idleSampleCount;
    private OptionalDouble cores = OptionalDouble.empty();
    private long bytes;
    private long peakBytes;

    public RunningCommand(Duration timeLimit, long memoryLimit) {
        this.timeLimit = timeLimit;
        this.memoryLimit = memoryLimit;
    }

    /** Files that are held in memory count like the memory of its processes. */
    public synchronized void countFiles(LongSupplier held) {
        fileBytes = held;
    }

    synchronized void begin(Supervisor owner, long lastPidBefore) {
        supervisor = owner;
        firstPid = lastPidBefore;
        began = System.nanoTime();
        sampled = began;
    }

    /** Returns what ended it. */
    synchronized Exit.Cause finish() {
        over = true;
        return Objects.requireNonNullElse(cause, Exit.Cause.ITSELF);
    }

    /** The {@link Monitor} kills its processes at its next look. Only the first cause counts. */
    public synchronized void end(Exit.Cause why) {
        if (cause == null) {
            cause = why;
            ended = System.nanoTime();
        }
    }

    public synchronized boolean isCancelled() {
        return cause == Exit.Cause.CANCELLED;
    }

    /** Nothing unless it is running. */
    synchronized Optional<Supervisor> supervisor() {
        return over ? Optional.empty() : Optional.ofNullable(supervisor);
    }

    synchronized long firstPid() {
        return firstPid;
    }

    /** Kills it if it is to end. That is done at each look until it is over, since it may not have begun at the first. */
    void enforce() {
        Supervisor owner;
        boolean overdue;
        synchronized (this) {
            if (supervisor == null || over) {
                return;
            }
            if (ageMillis() >= timeLimit.toMillis()) {
                end(Exit.Cause.TIME_LIMIT);
            }
            if (cause == null) {
                return;
            }
            owner = supervisor;
            overdue = System.nanoTime() - Math.max(began, ended) > KILL_TIMEOUT.toNanos();
        }
        // A supervisor whose command was ended runs no other, so this cannot hit the wrong one.
        owner.killCommand(overdue ? 0 : firstPid());
        if (overdue) {
            owner.destroy();
        }
    }

    synchronized void sample(Set<ProcessState> processes, long now) {
        double millis = Math.max(1, (now - sampled) / 1e6);
        long total = processes.stream().mapToLong(ProcessState::ticks).sum();
        double used = Math.max(0, total - ticks) * MILLIS_PER_TICK / millis;
        long runnableCount =
                processes.stream().filter(process -> process.state() == 'R').count();
        // Reading every thread is expensive, and a command that has used no processor lately is most likely asleep.
        idleSampleCount = used > 0 ? 0 : idleSampleCount + 1;
        if (runnableCount == 0 && idleSampleCount < MAX_IDLE_SAMPLE_COUNT) {
            runnableCount =
                    processes.stream().filter(ProcessState::hasRunnableThread).count();
        }
        // Processor time is counted in coarse ticks. So a sample above the expected value is used to correct an earlier
        // one below it.
        starvedMillis += runnableCount > 0 ? (1 - Math.min(used, 2)) * millis : 0;
        sampled = now;
        ticks = total;
        cores = OptionalDouble.of(Math.max(used, (double) runnableCount));
        bytes = processes.stream().mapToLong(ProcessState::bytes).sum() + fileBytes.getAsLong();
        peakBytes = Math.max(peakBytes, bytes);
        if (bytes > memoryLimit) {
            end(Exit.Cause.MEMORY_LIMIT);
        }
    }

    public synchronized long ageMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
    }

    /** The processors that it keeps busy, or wants to; nothing before the first look. */
    public synchronized OptionalDouble cores() {
        return cores;
    }

    public synchronized long bytes() {
        return bytes;
    }

    /** As of the last look. */
    public synchronized long cpuMillis() {
        return (long) (ticks * MILLIS_PER_TICK);
    }

    synchronized long peakBytes() {
        return peakBytes;
    }

    /** Extrapolates from the samples to a duration of {@code totalMillis}. */
    synchronized long estimateCpuWaitMillis(long totalMillis) {
        double sampledMillis = Math.max(1, (sampled - began) / 1e6);
        return (long) (totalMillis * Math.clamp(starvedMillis / sampledMillis, 0, 1));
    }
}
