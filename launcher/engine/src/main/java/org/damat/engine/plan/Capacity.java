package org.damat.engine.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.damat.engine.result.Cost;

/**
 * Decides whether one more job fits on the machine.
 *
 * @param measured whether to go by what jobs use, or else to always allow {@code maxJobCount} jobs
 */
public record Capacity(int cores, long freeBytes, int maxJobCount, boolean measured) {
    private static final int MAX_JOBS_PER_CORE = 128;
    private static final int MAX_JOB_COUNT = 256;
    private static final double CPU_OVERCOMMIT = 1.15;
    private static final double USABLE_MEMORY_FRACTION = 0.6;

    /** The processor time that starting an execution takes besides the test. */
    private static final long START_MILLIS = 5;

    /** Between two executions a core idles for this long. Counting that lets one more very short test run. */
    private static final long HANDOVER_MILLIS = 4;

    public static Capacity fixed(int cores, int jobCount) {
        return new Capacity(cores, 0, jobCount, false);
    }

    public static Capacity automatic(int cores, long freeBytes) {
        return new Capacity(
                cores, freeBytes, Math.max(cores, Math.min(MAX_JOB_COUNT, MAX_JOBS_PER_CORE * cores)), true);
    }

    public Capacity limitTo(int jobCount) {
        return new Capacity(cores, freeBytes, Math.min(maxJobCount, jobCount), measured);
    }

    public boolean admits(Job job, List<Workload.Running> running) {
        int limit = Math.min(maxJobCount, job.concurrencyLimit());
        for (Workload.Running other : running) {
            limit = Math.min(limit, other.job().concurrencyLimit());
        }
        if (running.size() >= limit) {
            return false;
        }
        if (!measured || running.isEmpty()) {
            return true;
        }
        List<Workload.Running> all = new ArrayList<>(running);
        all.add(new Workload.Running(0, job, 0, OptionalDouble.empty(), 0));
        double busyCores = 0;
        long bytes = 0;
        for (Workload.Running entry : all) {
            Cost cost = findCost(entry.job()).orElse(null);
            busyCores += cost == null ? entry.cores().orElse(1) : estimateCores(entry, cost);
            bytes += Math.max(entry.bytes(), cost == null ? 0 : cost.bytes());
        }
        boolean hasCpu =
                busyCores <= cores * CPU_OVERCOMMIT && (running.size() <= cores || hasCpuForStart(job, running));
        return bytes <= freeBytes * USABLE_MEMORY_FRACTION && (hasCpu || isSecondBaseline(job, running));
    }

    /**
     * A test that mostly waits usually computes at its start. Starting such tests faster than the processors can do that
     * work would slow each of them, and delay what the planner learns from their outcomes.
     */
    private boolean hasCpuForStart(Job job, List<Workload.Running> running) {
        long cpuMillis = getCpuMillis(job);
        if (cpuMillis == 0) {
            return true;
        }
        long backlogMillis = 0;
        long ageMillis = running.getFirst().ageMillis();
        for (Workload.Running entry : running) {
            backlogMillis = Math.max(0, backlogMillis - cores * Math.max(0, ageMillis - entry.ageMillis()))
                    + getCpuMillis(entry.job());
            ageMillis = entry.ageMillis();
        }
        return backlogMillis - cores * ageMillis <= cores * cpuMillis;
    }

    /** Returns 0 if the cost of {@code job} is unknown. */
    private static long getCpuMillis(Job job) {
        return findCost(job).map(cost -> cost.cpuMillis() + START_MILLIS).orElse(0L);
    }

    private static Optional<Cost> findCost(Job job) {
        return job instanceof Job.Run run ? run.cost() : Optional.empty();
    }

    /** Time spent waiting for a processor is not sleep, so it does not lower the estimate. */
    private static double estimateCores(Cost cost) {
        return (double) (cost.cpuMillis() + START_MILLIS) / (cost.uncontendedMillis() + START_MILLIS + HANDOVER_MILLIS);
    }

    /** An execution that takes longer than its baseline may be in a busy loop. From then on, its measured use counts. */
    private static double estimateCores(Workload.Running running, Cost cost) {
        return Math.max(
                estimateCores(cost),
                running.ageMillis() > cost.millis() ? running.cores().orElse(0) : 0);
    }

    /** Returns about how many executions of {@code cost} are admitted at once. */
    public int estimateConcurrency(Cost cost) {
        return measured
                ? Math.clamp((long) Math.ceil(cores * CPU_OVERCOMMIT / estimateCores(cost)), 1, maxJobCount)
                : maxJobCount;
    }

    /** The two baseline executions of a test overlap, to expose any resource that they share. */
    private static boolean isSecondBaseline(Job job, List<Workload.Running> running) {
        return job.is(Job.Purpose.BASELINE)
                && running.stream().anyMatch(other -> other.job().equals(job));
    }
}
