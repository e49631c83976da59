package org.damat.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import org.damat.engine.result.Cost;
import org.damat.probes.record.Identity;

/** A snapshot of what the planner needs to know that is not in the journal. */
public final class Workload {
    /** A job that has started, and its last measured use of processors and memory. */
    public record Running(int id, Job job, long ageMillis, OptionalDouble cores, long bytes) {}

    /** The mutants that a running baseline execution would have applied so far, and its cost so far. */
    public record Preview(BitSet wouldApply, Cost cost) {}

    private final List<Running> running;
    private final Set<Integer> builds;
    private final long time;
    private final Map<Integer, Preview> previews;
    private final Map<Integer, List<Job>> jobsByMutant = new HashMap<>();
    private final Map<Integer, List<Running>> runningByTest = new HashMap<>();

    /**
     * @param running in the order in which they started
     * @param builds the MUTATIONOPT of each program that is ready to run
     * @param previews by test
     */
    public Workload(List<Running> running, Set<Integer> builds, long time, Map<Integer, Preview> previews) {
        this.running = running;
        this.builds = builds;
        this.time = time;
        this.previews = previews;
        for (Running entry : running) {
            jobsByMutant
                    .computeIfAbsent(entry.job().mutant(), _ -> new ArrayList<>())
                    .add(entry.job());
            if (entry.job() instanceof Job.Run run) {
                runningByTest
                        .computeIfAbsent(run.test(), _ -> new ArrayList<>())
                        .add(entry);
            }
        }
    }

    List<Running> getRunning() {
        return running;
    }

    Set<Integer> getBuilds() {
        return builds;
    }

    long getTime() {
        return time;
    }

    Map<Integer, Preview> getPreviews() {
        return previews;
    }

    /** Returns the running executions of {@code test}, in the order in which they started. */
    List<Running> getRunningOfTest(int test) {
        return runningByTest.getOrDefault(test, List.of());
    }

    boolean isBuilding(int build) {
        return count(build, job -> job instanceof Job.Build) > 0;
    }

    boolean isAnalyzingDependencies() {
        return count(Identity.UNMUTATED, job -> job instanceof Job.DependencyAnalysis) > 0;
    }

    int countExecutions(int mutant) {
        return count(mutant, job -> job instanceof Job.Run);
    }

    /** Does not count the null mutant of {@code mutant}. */
    int countExecutions(int mutant, int test) {
        return count(
                mutant, job -> job instanceof Job.Run run && run.test() == test && !run.is(Job.Purpose.NULL_MUTANT));
    }

    private int count(int mutant, Predicate<Job> condition) {
        int count = 0;
        for (Job job : jobsByMutant.getOrDefault(mutant, List.of())) {
            count += condition.test(job) ? 1 : 0;
        }
        return count;
    }
}
