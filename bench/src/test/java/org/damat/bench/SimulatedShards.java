package org.damat.bench;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.cluster.shard.ShardAssignment;
import org.damat.cluster.shard.Shards;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.plan.Simulation;
import org.damat.engine.result.RunResult;
import org.damat.engine.verdict.RunState;

/** A baseline, and the shards that it is handed to, all simulated with the real planner and division. */
final class SimulatedShards {
    final RunResult baseline;
    final long baselineMillis;
    private final Started started;
    private final MadeUpSuite suite;
    private final int jobs;

    SimulatedShards(Started started, MadeUpSuite suite, int jobs) {
        this.started = started;
        this.suite = suite;
        this.jobs = jobs;
        RunState state = Simulation.createState(started.forShare(Share.NO_MUTANT));
        Simulation simulation = new Simulation(state, 0, suite);
        simulation.run(jobs);
        this.baselineMillis = simulation.getElapsedMillis();
        state.widen();
        this.baseline = Simulation.getResult(state);
    }

    Stream<Simulation> shards(int count) {
        return shards(ShardAssignment.byTime(baseline, count));
    }

    /** Each is run as the stream gets to it. */
    Stream<Simulation> shards(List<Integer> owners) {
        int count = Collections.max(owners);
        return IntStream.rangeClosed(1, count).mapToObj(number -> {
            RunState state = new RunState(started.forShare(Share.of(number, count, 0, owners)), baseline.table());
            Shards.baselineEntries(baseline).forEach(state::add);
            Simulation shard = new Simulation(state, number, suite);
            shard.run(jobs);
            return shard;
        });
    }
}
