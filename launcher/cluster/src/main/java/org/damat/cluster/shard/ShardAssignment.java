package org.damat.cluster.shard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Cost;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.Mutant;

/** Divides the mutants among shards. Every shard works out the same: by mutant id, its shard's number, or 0. */
public final class ShardAssignment {
    /** The share of mutants that is expected to survive, and so to meet every test, where no run has shown it. */
    private static final double SURVIVING = 0.4;

    /** A kill takes a failure, a repeat and, in a small share, a control of its own. */
    private static final int RUNS_PER_KILL = 3;

    /** The part of what is left that each round of a queue leaves to the next. */
    private static final double LEFT_OVER = 1 / 3.0;

    private static final int MOST_ROUNDS = 4;

    /** Slurm allows no more in an array, unless a site says so. */
    private static final int MOST_QUEUED = 1000;

    /** A shorter share would take less time than starting its shard. */
    public static final long LEAST_MILLIS = 60_000;

    private record Room(int shard, double millis) {}

    private ShardAssignment() {}

    /** Hands the mutants to the shards in turn, so that each shard gets some of every item. */
    public static List<Integer> inTurn(BitSet chosen, int mutants, int shards) {
        int[] owners = new int[mutants];
        int[] ids = chosen.stream().toArray();
        IntStream.range(0, ids.length).forEach(turn -> owners[ids[turn]] = turn % shards + 1);
        return IntStream.of(owners).boxed().toList();
    }

    /** Divides the mutants into shares of equal expected time. The run must hold the baseline. */
    public static List<Integer> byTime(RunResult run, int shards) {
        return divide(run, Collections.nCopies(shards, 1.0 / shards));
    }

    /**
     * Divides the mutants for a queue that starts shards in order as nodes become free. Each node first gets a large
     * share. Ever smaller shares follow, and go to the nodes that finish first, which cannot be known beforehand.
     */
    public static List<Integer> forAQueue(RunResult run, int nodes) {
        double eachNode = Arrays.stream(expectedMillis(run)).sum() / nodes;
        int most = nodes == 1 ? 1 : Math.min(MOST_ROUNDS, MOST_QUEUED / nodes);
        List<Double> rounds = new ArrayList<>();
        double left = 1;
        while (rounds.size() + 1 < most && eachNode * left * LEFT_OVER >= LEAST_MILLIS) {
            rounds.add(left * (1 - LEFT_OVER));
            left *= LEFT_OVER;
        }
        rounds.add(left);
        return divide(
                run,
                rounds.stream()
                        .flatMap(part -> Collections.nCopies(nodes, part / nodes).stream())
                        .toList());
    }

    /** The longest first, each to the shard with most room. Parts must not grow, so only the last can stay empty. */
    private static List<Integer> divide(RunResult run, List<Double> parts) {
        double[] expected = expectedMillis(run);
        double total = Arrays.stream(expected).sum();
        int[] owners = new int[expected.length];
        Queue<Room> rooms = new PriorityQueue<>(
                Comparator.comparingDouble(Room::millis).reversed().thenComparingInt(Room::shard));
        IntStream.range(0, parts.size()).forEach(at -> rooms.add(new Room(at + 1, total * parts.get(at))));
        run.table().mutants().stream()
                .map(Mutant::id)
                .filter(run.chosen()::get)
                .sorted(Comparator.comparingDouble(id -> -expected[id]))
                .forEachOrdered(id -> {
                    Room most = rooms.remove();
                    owners[id] = most.shard();
                    rooms.add(new Room(most.shard(), most.millis() - expected[id] - 1));
                });
        return IntStream.of(owners).boxed().toList();
    }

    /** By mutant id. */
    public static double[] expectedMillis(RunResult run) {
        long[] millis = run.suite().tests().stream()
                .mapToLong(test -> test.cost().map(Cost::millis).orElse(0L))
                .toArray();
        return run.verdicts().stream()
                .mapToDouble(verdict -> expectedMillis(run, verdict, millis))
                .toArray();
    }

    private static double expectedMillis(RunResult run, Verdict verdict, long[] millis) {
        if (verdict.status() != Status.PENDING || verdict.open().isEmpty()) {
            return 0;
        }
        double all = verdict.open().stream().mapToDouble(test -> millis[test]).sum();
        Map<Integer, Integer> killers = run.started().earlierKillers();
        Integer killer = killers.get(verdict.mutant().id());
        if (run.rules().matrix() || (killer == null && !killers.isEmpty())) {
            return all;
        }
        return killer != null
                ? (double) RUNS_PER_KILL * millis[killer]
                : SURVIVING * all
                        + (1 - SURVIVING) * RUNS_PER_KILL * all / verdict.open().cardinality();
    }
}
