package org.damat.campaign.run;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.damat.campaign.pool.Pool;
import org.damat.campaign.pool.Task;
import org.damat.engine.plan.Job;
import org.damat.engine.plan.Workload;
import org.damat.engine.result.Cost;
import org.damat.engine.verdict.Baseline;

/** Reads the probe records of baseline executions that are idle, so that mutants can be attempted in the meantime. */
final class BaselinePreviews {
    /** A younger execution would gain little, and may not be idle for long. */
    private static final long MIN_AGE_MILLIS = 200;

    private static final long REFRESH_MILLIS = 50;

    /** This many of the tests that have already passed are used for early attempts too. */
    private static final int MAX_PASSED_TEST_COUNT = 16;

    private static final double IDLE_CORES = 0.1;

    /** If this many early attempts for each core compute again, the tests do not only wait, and early attempts end. */
    private static final int MAX_BUSY_ATTEMPTS_PER_CORE = 4;

    private final Pool pool;
    private final Baseline baseline;
    private final Map<Integer, Workload.Preview> previews = new TreeMap<>();
    private long refreshNanos = System.nanoTime();
    private boolean isDisabled;

    BaselinePreviews(Pool pool, Baseline baseline) {
        this.pool = pool;
        this.baseline = baseline;
        this.isDisabled = !pool.getCapacity().measured();
    }

    /** Returns the previews by test. */
    Map<Integer, Workload.Preview> getPreviews() {
        if (isDisabled || baseline.isSettled()) {
            return Map.of();
        }
        if (System.nanoTime() - refreshNanos > TimeUnit.MILLISECONDS.toNanos(REFRESH_MILLIS)) {
            refreshNanos = System.nanoTime();
            refresh(pool.getTasks());
        }
        return Collections.unmodifiableMap(previews);
    }

    private void refresh(List<Task> tasks) {
        previews.clear();
        List<Task> attempts = tasks.stream()
                .filter(task -> task.getJob().is(Job.Purpose.EARLY_ATTEMPT))
                .toList();
        isDisabled = attempts.stream().filter(BaselinePreviews::isBusyAgain).count()
                > (long) MAX_BUSY_ATTEMPTS_PER_CORE * pool.getCapacity().cores();
        if (isDisabled) {
            // More early attempts would slow the baseline, and all timeouts are derived from its times.
            attempts.forEach(Task::cancel);
            return;
        }
        tasks.forEach(this::addPreview);
        if (!previews.isEmpty()) {
            baseline.getTests().stream()
                    .filter(test -> test.getCost().isPresent())
                    .limit(MAX_PASSED_TEST_COUNT)
                    .forEach(test -> previews.put(
                            test.getIndex(),
                            new Workload.Preview(
                                    test.getObservations().all().wouldApply(),
                                    test.getCost().orElseThrow())));
        }
    }

    private void addPreview(Task task) {
        Workload.Running snapshot = task.getSnapshot();
        if (snapshot.ageMillis() >= MIN_AGE_MILLIS
                && snapshot.cores().orElse(1) < IDLE_CORES
                && task.getJob() instanceof Job.Run job
                && job.is(Job.Purpose.BASELINE)
                && job.prerequisites().isEmpty()
                && !previews.containsKey(job.test())) {
            long millis = Math.max(
                    snapshot.ageMillis(),
                    baseline.getTest(job.test()).getListed().nominalMillis());
            Cost cost = new Cost(millis, millis, task.getCpuMillis(), snapshot.bytes());
            task.readObservation()
                    .ifPresent(observation ->
                            previews.put(job.test(), new Workload.Preview(observation.wouldApply(), cost)));
        }
    }

    private static boolean isBusyAgain(Task task) {
        long expectedCpuMillis = ((Job.Run) task.getJob()).cost().orElseThrow().cpuMillis();
        Workload.Running snapshot = task.getSnapshot();
        return snapshot.cores().orElse(0) > 0.5 && snapshot.ageMillis() > MIN_AGE_MILLIS + 4 * expectedCpuMillis;
    }
}
