package org.damat.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.damat.cluster.shard.ShardName;
import org.damat.cluster.shard.Shards;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Journal;
import org.damat.engine.journal.Started;
import org.damat.engine.plan.Simulation;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.Verdict;
import org.damat.workspace.files.Workspace;

/**
 * Writes into a workspace the journals and logs of 100 simulated shards. A model has 100 mutants, and five tests reach
 * it.
 */
public final class ShardResults {
    private static final int SHARDS = 100;

    private ShardResults() {}

    /** The arguments are the workspace, and the numbers of models and of tests. */
    public static void main(String[] arguments) throws IOException {
        int tests = Integer.parseInt(arguments[2]);
        Workspace workspace = Workspace.at(Path.of(arguments[0]));
        SimulatedShards campaign = new SimulatedShards(
                Simulation.createStart(Integer.parseInt(arguments[1]), 10, 10, tests),
                new MadeUpSuite(10, 10, tests / 5),
                4);
        long executions = 0;
        for (Simulation shard : (Iterable<Simulation>) campaign.shards(SHARDS)::iterator) {
            Started started = shard.state.getStarted();
            RunDirectory directory =
                    RunDirectory.create(new ShardName(started.share().number(), SHARDS)
                            .in(workspace)
                            .runs());
            List<Entry> entries = Shards.baselineEntries(campaign.baseline);
            entries.addAll(shard.executions);
            entries.add(new Entry.Memo("undecided", List.of(0)));
            Journal.create(directory.journal(), started, entries);
            for (Verdict verdict : Simulation.getResult(shard.state).chosenVerdicts()) {
                for (Execution shown : verdict.bestEvidence().stream().toList()) {
                    Path log = directory.log(
                            shown.id(),
                            shown.mutant(),
                            started.tests().get(shown.test()).name());
                    Files.writeString(Files.createDirectories(log.getParent()).resolve(log.getFileName()), "output\n");
                }
            }
            executions += shard.executions.size();
        }
        System.out.println(SHARDS + " simulated shards, " + executions + " executions");
    }
}
