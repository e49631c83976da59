package org.damat.engine.plan;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.ListedTest;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.Cost;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.Verdict;
import org.damat.engine.verdict.RunState;
import org.damat.faults.model.Column;
import org.damat.probes.record.Applications;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;

/** Drives the real planner and rules against a synthetic suite, in simulated time. */
public final class Simulation {
    private static final int CORE_COUNT = 2;
    private static final int POLL_MILLIS = 8;
    private static final int PREVIEW_AGE_MILLIS = 200;

    /** The conditions that an execution ran in. */
    public record Conditions(int concurrency, long startTime, long endTime) {}

    /** How the tests behave. Without sandboxes, {@code getOutcome} is called in the order of the executions. */
    public interface Tests {
        /** {@code mutant} is UNMUTATED for a null mutant too. */
        TestOutcome.Cause getOutcome(int mutant, Job.Run run, Conditions conditions);

        default long getMillis(int test) {
            return 100;
        }

        /** A test computes for this part of its time, on a share of the cores, and then sleeps. */
        default long getCpuMillis(int test) {
            return 0;
        }

        default boolean reaches(int test, int model) {
            return true;
        }

        /** Is also called for unmutated executions, to learn whether they would have applied the mutants. */
        default boolean applies(Job.Run run) {
            return true;
        }
    }

    private static final class Running {
        Job.Run run;
        long startTime;
        double cpuMillisLeft;
        double sleepMillisLeft;
        double cpuWaitMillis;
        int concurrency;
    }

    public final RunState state;
    public final List<Execution> executions = new ArrayList<>();
    private final Map<Integer, Running> running = new TreeMap<>();
    private final Random random;
    private final Tests tests;
    private Set<Heuristic> heuristics = EnumSet.allOf(Heuristic.class);
    private double time;
    private int lastId;

    /** In sandboxes, with one model, in which mutant i acts on item i. */
    Simulation(int mutantCount, int testCount, long seed, Tests tests) {
        this(createState(createStart(1, mutantCount, 1, testCount)), seed, tests);
    }

    public Simulation(RunState state, long seed, Tests tests) {
        this.state = state;
        this.random = new Random(seed);
        this.tests = tests;
        this.lastId = state.getHistory().getLastId();
    }

    public Simulation with(Set<Heuristic> enabled) {
        heuristics = enabled;
        return this;
    }

    /** Mutant ids count through the rows of an item, then the items of a model, then the models. */
    public static Started createStart(int modelCount, int itemCount, int rowCount, int testCount) {
        String text = IntStream.range(0, modelCount * itemCount * rowCount)
                .mapToObj(id -> "M%d,%d,1,INT,SS,,,,%d,,\n"
                        .formatted(id / rowCount / itemCount, id / rowCount % itemCount, id % rowCount + 1))
                .collect(joining());
        Started.Table table =
                new Started.Table("t.csv", "", "int", 0, String.join(",", Column.TITLES) + "\n" + text, null);
        List<ListedTest> list = IntStream.range(0, testCount)
                .mapToObj(test -> new ListedTest("t" + test, 1, List.of()))
                .toList();
        return new Started(
                Started.FORMAT,
                0,
                table,
                list,
                createRules(false, true, false),
                new Started.Scope("", "", 1, 1),
                Share.WHOLE,
                Map.of(),
                Map.of(),
                Map.of(),
                null);
    }

    public static Started.Rules createRules(boolean perMutant, boolean confirm, boolean matrix) {
        return new Started.Rules(0, perMutant, confirm, matrix, false, 60_000);
    }

    public static Started with(Started plain, Started.Rules rules, Map<Integer, Integer> earlierKillers) {
        return new Started(
                plain.format(),
                0,
                plain.table(),
                plain.tests(),
                rules,
                plain.scope(),
                plain.share(),
                Map.of(),
                Map.of(),
                earlierKillers,
                null);
    }

    public static RunState createState(Started started) {
        return createState(started, Entry.Isolation.SANDBOX);
    }

    public static RunState createState(Started started, Entry.Isolation isolation) {
        RunState state = new RunState(started, started.table().read());
        state.add(new Entry.IsolationChanged(isolation, true));
        return state;
    }

    public static RunResult getResult(RunState state) {
        return state.toResult(new RunDirectory(1, Path.of("results/runs/0001")));
    }

    public List<Status> run(int jobCount) {
        return run(Capacity.fixed(CORE_COUNT, jobCount), Integer.MAX_VALUE);
    }

    public List<Status> runWithAutomaticCapacity() {
        return run(Capacity.automatic(CORE_COUNT, 1L << 40), Integer.MAX_VALUE);
    }

    /** Stops after {@code count} executions, which run one at a time, and resumes. */
    void stopAfter(int count) {
        run(Capacity.fixed(CORE_COUNT, 1), executions.size() + count);
        resumeAt(0);
    }

    /** Returns the statuses of the chosen mutants. */
    private List<Status> run(Capacity capacity, int maxExecutionCount) {
        Planner planner = Planner.of(state, capacity, heuristics);
        while (executions.size() < maxExecutionCount) {
            boolean polls = startJobs(planner, capacity) || !state.getBaseline().isSettled();
            if (running.isEmpty() && !planner.isWaiting()) {
                break;
            }
            advance(running.isEmpty() ? 100 : capacity.measured() ? (polls ? 1 : 5) * POLL_MILLIS : Double.MAX_VALUE);
            running.values().removeIf(other -> planner.isObsolete(other.run));
        }
        return getResult(state).chosenVerdicts().stream().map(Verdict::status).toList();
    }

    public long getElapsedMillis() {
        return (long) time;
    }

    void resumeAt(long resumeTime) {
        time = Math.max(time, resumeTime);
        state.add(new Entry.Resumed(getElapsedMillis()));
    }

    /** Returns whether a job waits for capacity. */
    private boolean startJobs(Planner planner, Capacity capacity) {
        while (running.size() < capacity.maxJobCount()) {
            List<Workload.Running> snapshot = new ArrayList<>(running.size());
            running.forEach((id, job) -> snapshot.add(new Workload.Running(
                    id,
                    job.run,
                    getElapsedMillis() - job.startTime,
                    OptionalDouble.of(job.cpuMillisLeft > 0 ? 1 : 0),
                    0)));
            Workload workload =
                    new Workload(snapshot, Set.of(Identity.UNMUTATED), getElapsedMillis(), getPreviews(capacity));
            Optional<Job> next = planner.findNextJob(workload, false);
            if (next.isEmpty() || !capacity.admits(next.get(), snapshot)) {
                return next.isPresent();
            }
            if (lastId
                    > 40
                            * (state.getChosenCount() + 50)
                            * (state.getStarted().tests().size() + 1L)) {
                throw new IllegalStateException("the planner never ends");
            }
            Running job = new Running();
            job.run = (Job.Run) next.get();
            job.startTime = getElapsedMillis();
            job.cpuMillisLeft = tests.getCpuMillis(job.run.test());
            job.sleepMillisLeft = (tests.getMillis(job.run.test()) - job.cpuMillisLeft)
                    * (capacity.measured() ? 1 : (90 + random.nextInt(20)) / 100.0);
            running.put(++lastId, job);
            running.values().forEach(other -> other.concurrency = Math.max(other.concurrency, running.size()));
        }
        return false;
    }

    private Map<Integer, Workload.Preview> getPreviews(Capacity capacity) {
        Map<Integer, Workload.Preview> previews = new TreeMap<>();
        if (capacity.measured() && !state.getBaseline().isSettled()) {
            for (Running job : running.values()) {
                int test = job.run.test();
                if (job.run.is(Job.Purpose.BASELINE)
                        && job.cpuMillisLeft <= 0
                        && time - job.startTime >= PREVIEW_AGE_MILLIS) {
                    Cost cost = new Cost(tests.getMillis(test), tests.getMillis(test), tests.getCpuMillis(test), 0);
                    previews.put(test, new Workload.Preview(observe(job.run).wouldApply(), cost));
                }
            }
        }
        return previews;
    }

    /** Advances the time until a job ends or stops computing, by at most {@code maxMillis}. */
    private void advance(double maxMillis) {
        double share = Math.min(
                1,
                (double) CORE_COUNT
                        / running.values().stream()
                                .filter(job -> job.cpuMillisLeft > 0)
                                .count());
        double step = maxMillis;
        for (Running job : running.values()) {
            step = Math.min(step, job.cpuMillisLeft > 0 ? job.cpuMillisLeft / share : job.sleepMillisLeft);
        }
        time += step;
        for (Map.Entry<Integer, Running> entry :
                List.copyOf(running.entrySet()).stream().map(Map.Entry::copyOf).toList()) {
            Running job = entry.getValue();
            if (job.cpuMillisLeft > 0) {
                job.cpuMillisLeft = job.cpuMillisLeft - step * share < 1e-6 ? 0 : job.cpuMillisLeft - step * share;
                job.cpuWaitMillis += step * (1 - share);
            } else {
                job.sleepMillisLeft -= step;
            }
            if (job.cpuMillisLeft <= 0 && job.sleepMillisLeft < 1e-6) {
                finish(entry.getKey(), running.remove(entry.getKey()));
            }
        }
    }

    private void finish(int id, Running job) {
        Job.Run run = job.run;
        boolean isNullMutant = run.is(Job.Purpose.NULL_MUTANT);
        boolean isUnmutated = run.mutant() == Identity.UNMUTATED;
        TestOutcome.Cause cause = tests.getOutcome(
                isNullMutant ? Identity.UNMUTATED : run.mutant(),
                run,
                new Conditions(job.concurrency, job.startTime, getElapsedMillis()));
        boolean isApplied = !isUnmutated
                && cause != TestOutcome.Cause.BEFORE_SCRIPT
                && tests.reaches(run.test(), getModel(run.mutant()))
                && tests.applies(run);
        boolean isObserved = isUnmutated
                && (run.is(Job.Purpose.BASELINE)
                        || !tests.applies(run)
                        || state.getBaseline()
                                .getTest(run.test())
                                .getObservations()
                                .all()
                                .wouldApply()
                                .isEmpty());
        long cpuWaitMillis = (long) job.cpuWaitMillis;
        Execution execution = new Execution(
                id,
                run.mutant(),
                isNullMutant,
                run.test(),
                run.test(),
                new TestOutcome(cause, 1, "", TestOutcome.Channel.STATUS),
                new Execution.Usage(
                        job.startTime,
                        tests.getMillis(run.test()) + cpuWaitMillis,
                        tests.getCpuMillis(run.test()),
                        cpuWaitMillis,
                        0,
                        job.concurrency,
                        cause == TestOutcome.Cause.REPORTED_TIMEOUT && job.concurrency > CORE_COUNT,
                        lastId),
                Execution.Probes.STAMPED,
                isApplied
                        ? new Applications(1, 0, 1, new Applications.Change(1, 2, "made-up.c", 1), false)
                        : Applications.NONE,
                false,
                isObserved ? observe(run) : null,
                List.of(),
                null);
        executions.add(execution);
        state.add(execution);
    }

    private int getModel(int mutant) {
        return state.getTable().modelOf(state.getTable().mutants().get(mutant));
    }

    private Observation observe(Job.Run run) {
        Map<Integer, Long> calls = new TreeMap<>();
        BitSet wouldApply = new BitSet();
        int mutantsPerModel =
                state.getTable().mutants().size() / state.getTable().models().size();
        for (int model = 0; model < state.getTable().models().size(); model++) {
            if (tests.reaches(run.test(), model)) {
                calls.put(model, 1L);
                wouldApply.set(model * mutantsPerModel, (model + 1) * mutantsPerModel, tests.applies(run));
            }
        }
        return new Observation(calls, Map.of(), wouldApply, Map.of());
    }
}
