package org.damat.engine.plan;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.journal.TestOutcome;

/** The ways in which a real suite is not clean, each simulated on a {@link RandomSuite}. */
public enum UnreliableSuite {
    NONE,
    /** In every other suite all tests are flaky, and in the others only one. */
    FLAKY_2_PERCENT,
    FLAKY_10_PERCENT,
    FLAKY_30_PERCENT,
    /** All tests or one fail for 10 ms to 20 minutes, from any point of the run on. */
    OUTAGE,
    /** The same, but it is the script before or after each test that fails. */
    FAILING_SCRIPT,
    /** A third of the mutants, killed or not, leave something that fails the next execution. */
    STATE_POLLUTION,
    /** One test fails whenever more than 1 to 20 executions run at once. */
    CONCURRENCY;

    /**
     * What came of one run.
     *
     * @param wrong whether some KILLED or LIVE was wrong, before a resume or after it
     * @param right whether all statuses were right in the end, after at most one resume
     */
    public record Outcome(boolean wrong, boolean right, boolean resumed, Simulation simulation) {}

    public Outcome simulate(long seed, boolean sandboxed) {
        return simulate(seed, sandboxed, EnumSet.allOf(Heuristic.class));
    }

    public Outcome simulate(long seed, boolean sandboxed, Set<Heuristic> heuristics) {
        RandomSuite suite = new RandomSuite(seed);
        int jobs = sandboxed ? suite.jobs : 1;
        Behaviour behaviour = new Behaviour(this, suite, seed, sandboxed);
        Started started = Simulation.createStart(1, suite.items, suite.rows, suite.tests);
        Simulation simulation = new Simulation(
                        Simulation.createState(started, sandboxed ? Entry.Isolation.SANDBOX : Entry.Isolation.NONE),
                        seed,
                        behaviour)
                .with(heuristics);
        List<Status> truth = IntStream.range(0, suite.items * suite.rows)
                .mapToObj(id -> suite.isKilled(id) ? Status.KILLED : Status.LIVE)
                .toList();
        List<Status> first = simulation.run(jobs);
        boolean resumed = !first.equals(truth) && (this == OUTAGE || this == FAILING_SCRIPT);
        if (resumed) {
            simulation.resumeAt(behaviour.outageEnds + 1);
        }
        List<Status> last = resumed ? simulation.run(jobs) : first;
        boolean wrong = Stream.of(first, last)
                .anyMatch(statuses -> IntStream.range(0, truth.size())
                        .anyMatch(id -> statuses.get(id).applied() && statuses.get(id) != truth.get(id)));
        return new Outcome(wrong, last.equals(truth), resumed, simulation);
    }

    private static final class Behaviour implements Simulation.Tests {
        private final UnreliableSuite kind;
        private final RandomSuite suite;
        private final boolean sandboxed;
        private final SplittableRandom random;
        private final boolean allTests;
        private final int maxConcurrency;
        private final long outageBegins;
        private final long outageEnds;
        private final BitSet pollutingMutants = new BitSet();
        private final TestOutcome.Cause script;
        private boolean isPolluted;

        Behaviour(UnreliableSuite kind, RandomSuite suite, long seed, boolean sandboxed) {
            this.kind = kind;
            this.suite = suite;
            this.sandboxed = sandboxed;
            this.random = new SplittableRandom(~seed);
            this.allTests = random.nextBoolean() && kind != CONCURRENCY;
            this.maxConcurrency = random.nextInt(1, 21);
            long length = kind == OUTAGE || kind == FAILING_SCRIPT
                    ? NONE.simulate(seed, sandboxed).simulation().getElapsedMillis()
                    : 1;
            this.outageBegins = random.nextLong(length);
            this.outageEnds = outageBegins + (long) (10 * Math.pow(120_000, random.nextDouble()));
            this.script = random.nextBoolean() ? TestOutcome.Cause.BEFORE_SCRIPT : TestOutcome.Cause.AFTER_SCRIPT;
            IntStream.range(0, suite.items * suite.rows)
                    .filter(_ -> random.nextInt(3) == 0)
                    .forEach(pollutingMutants::set);
        }

        @Override
        public long getMillis(int test) {
            return suite.millis(test);
        }

        @Override
        public TestOutcome.Cause getOutcome(int mutant, Job.Run run, Simulation.Conditions conditions) {
            boolean isAffected = allTests || run.test() == 0;
            boolean inOutage =
                    isAffected && conditions.endTime() >= outageBegins && conditions.startTime() <= outageEnds;
            boolean fails = switch (kind) {
                case NONE, FAILING_SCRIPT -> false;
                case FLAKY_2_PERCENT -> isAffected && random.nextInt(100) < 2;
                case FLAKY_10_PERCENT -> isAffected && random.nextInt(100) < 10;
                case FLAKY_30_PERCENT -> isAffected && random.nextInt(100) < 30;
                case OUTAGE -> inOutage;
                case STATE_POLLUTION -> findsPollution(mutant, isAffected);
                case CONCURRENCY -> isAffected && conditions.concurrency() > maxConcurrency;
            };
            if (kind == FAILING_SCRIPT && inOutage) {
                return script;
            }
            return fails || suite.kills(mutant, run.test()) ? TestOutcome.Cause.EXIT_STATUS : TestOutcome.Cause.PASSED;
        }

        /** The execution that finds the polluted state also removes it. */
        private boolean findsPollution(int mutant, boolean isAffected) {
            if (sandboxed || !isAffected) {
                return false;
            }
            boolean found = isPolluted;
            isPolluted = !found && mutant >= 0 && pollutingMutants.get(mutant);
            return found;
        }
    }
}
