package org.damat.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.damat.engine.journal.Execution;
import org.damat.engine.result.Cost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapacityTest {
    private static final long MEGABYTE = 1 << 20;

    private static Job job(int test, Job.Purpose purpose, int concurrencyLimit, Optional<Cost> cost) {
        return new Job.Run(
                0, 0, List.of(), test, purpose, new ResourceLimits(Duration.ZERO, 0, false), concurrencyLimit, cost);
    }

    /** On two cores with 1,000 MB free, for a test whose baseline took a second. */
    @ParameterizedTest
    @CsvSource({
        "1000, 1, 0, 0, 999, 2",
        "95, 1, 1000, 0, 999, 23",
        "95, 1, 0, 0, 999, 3",
        "0, 1, 1000, 0, 999, 256",
        "0, 100, 500, 0, 999, 6",
        "0, 1, 1500, 1, 999, 3",
        "0, 1, 500, 0, 5, 5"
    })
    void admitsAsManyAsFit(
            long cpuMillis, long megabytes, long age, double seenCores, int concurrencyLimit, int expected) {
        Capacity capacity = Capacity.automatic(2, 1000 * MEGABYTE);
        Job job = job(
                0,
                Job.Purpose.ATTEMPT,
                concurrencyLimit,
                Optional.of(new Cost(1000, 1000, cpuMillis, megabytes * MEGABYTE)));
        List<Workload.Running> running = new ArrayList<>();
        while (running.size() < 1000 && capacity.admits(job, running)) {
            running.add(new Workload.Running(0, job, age, OptionalDouble.of(seenCores), 0));
        }

        assertThat(running).hasSize(expected);
    }

    @Test
    void doesNotTakeStarvationForSleep() {
        Cost starved = Cost.of(new Execution.Usage(0, 2500, 500, 2000, 0, 2, false, 0));

        assertThat(Capacity.automatic(2, MEGABYTE).estimateConcurrency(starved)).isEqualTo(3);
    }

    @Test
    void pacesStartsByProcessorTime() {
        Capacity capacity = Capacity.automatic(2, 1000 * MEGABYTE);
        Job job = job(0, Job.Purpose.ATTEMPT, 999, Optional.of(new Cost(60_000, 60_000, 295, MEGABYTE)));
        List<Long> starts = new ArrayList<>();
        for (long clock = 0; clock <= 3_000; clock++) {
            long now = clock;
            List<Workload.Running> running = starts.stream()
                    .map(start -> new Workload.Running(0, job, now - start, OptionalDouble.empty(), 0))
                    .toList();
            if (capacity.admits(job, running)) {
                starts.add(now);
            }
        }

        // Three at first, and then the 20 whose 300 ms two cores can compute in 3 s.
        assertThat(starts).hasSize(23);
    }

    @Test
    void overlapsOnlyBaselinesOfOneUnmeasuredTest() {
        IntFunction<Job> baseline = test -> job(test, Job.Purpose.BASELINE, 9, Optional.empty());
        Capacity capacity = Capacity.automatic(1, MEGABYTE);
        List<Workload.Running> running =
                List.of(new Workload.Running(0, baseline.apply(0), 0, OptionalDouble.empty(), 0));

        assertThat(capacity.admits(baseline.apply(0), running)).isTrue();
        assertThat(capacity.admits(baseline.apply(1), running)).isFalse();
    }
}
