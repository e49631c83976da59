package org.damat.bench;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;
import org.damat.cluster.shard.ShardAssignment;
import org.damat.engine.journal.Started;
import org.damat.engine.plan.Simulation;
import org.damat.engine.result.Verdict;
import org.damat.engine.verdict.RunState;

/** Prints how well a simulated campaign uses many nodes. */
public final class Scaling {
    private static final int MODELS = 200;
    private static final int ITEMS = 10;
    private static final int ROWS = 10;
    private static final int TESTS = 200;
    private static final int JOBS = 4;
    private static final double HOUR = 3_600_000;

    private Scaling() {}

    public static void main(String[] arguments) {
        MadeUpSuite suite = new MadeUpSuite(ITEMS, ROWS, 10);
        Started first = Simulation.createStart(MODELS, ITEMS, ROWS, TESTS);
        System.out.printf(
                "SIMULATED: %d mutants, %d tests of 5 s to 2 h, %d executions at a time on a node%n",
                MODELS * ITEMS * ROWS, TESTS, JOBS);
        Map<Integer, Integer> killers = measure("first run", first, suite);
        measure("next run", Simulation.with(first, first.rules(), killers), suite);
    }

    /** Returns the killers, for the next run to start from. */
    private static Map<Integer, Integer> measure(String title, Started started, MadeUpSuite suite) {
        SimulatedShards campaign = new SimulatedShards(started, suite, JOBS);
        Simulation alone = campaign.shards(1).findFirst().orElseThrow();
        long one = alone.getElapsedMillis();
        System.out.printf(
                "%s: baseline %.0f h, then %.0f h on one node%n", title, campaign.baselineMillis / HOUR, one / HOUR);
        for (int nodes : List.of(10, 100, 1000)) {
            long equal = end(campaign.shards(nodes), nodes, alone.state);
            long queued = end(campaign.shards(ShardAssignment.forAQueue(campaign.baseline, nodes)), nodes, alone.state);
            System.out.printf(
                    "  %4d nodes: efficiency %3.0f%% in equal shards; on Slurm %3.0f%%, with the baseline %3.0f%%%n",
                    nodes,
                    100.0 * one / nodes / equal,
                    100.0 * one / nodes / queued,
                    100.0 * (one + campaign.baselineMillis) / nodes / (queued + campaign.baselineMillis));
        }
        Map<Integer, Integer> killers = new HashMap<>();
        alone.state
                .getVerdicts()
                .getAll()
                .forEach(verdict -> verdict.kill()
                        .ifPresent(kill -> killers.put(verdict.mutant().id(), kill.test())));
        return killers;
    }

    /** Each shard in turn gets the first node that is free. */
    private static long end(Stream<Simulation> shards, int nodes, RunState alone) {
        Queue<Long> free = new PriorityQueue<>(Collections.nCopies(nodes, 0L));
        shards.forEachOrdered(shard -> free.add(free.remove() + millis(shard, alone)));
        return Collections.max(free);
    }

    private static long millis(Simulation shard, RunState alone) {
        for (Verdict verdict : Simulation.getResult(shard.state).chosenVerdicts()) {
            if (verdict.status()
                    != alone.getVerdicts().getVerdict(verdict.mutant().id()).status()) {
                throw new IllegalStateException("a shard's verdict differs from one node's");
            }
        }
        return shard.getElapsedMillis();
    }
}
