package org.damat.cluster.shard;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.damat.campaign.open.OpenRun;
import org.damat.campaign.open.RunOptions;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.result.RunResult;
import org.damat.faults.model.Choice;
import org.damat.faults.problem.Problem;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Setting;

/** Opens the run of one shard. */
public final class Shards {
    private Shards() {}

    /** A shard that makes its own baseline. */
    public static OpenRun alone(ShardName name, RunOptions options, Tables tables, ProbeFiles probes)
            throws IOException {
        if (options.settings().is(Setting.SEED, "random")) {
            throw options.settings()
                    .refusal(Setting.SEED, "Shards need the same seed: give a number, or hand them a --baseline");
        }
        BitSet chosen = Choice.mutantIds(options.scope().mutants(), tables.faults());
        List<Integer> owners =
                ShardAssignment.inTurn(chosen, tables.faults().mutants().size(), name.count());
        return OpenRun.start(options, tables, probes, Share.of(name.number(), name.count(), 0, owners));
    }

    /** A shard that is handed the baseline in those results. It still builds for itself. */
    public static OpenRun withBaseline(Path results, ShardName name, RunOptions given, Tables tables, ProbeFiles probes)
            throws IOException {
        String fix = "Make one with damat run --baseline-only, from the same files and with the same flags";
        FoundRun found = FoundRun.below(List.of(results), Share.NO_MUTANT::equals).stream()
                .max(Comparator.comparingLong(run -> run.started().at()))
                .orElseThrow(() -> new Problem(results.toString(), "holds no baseline", fix).refusal());
        RunOptions options = given.settings().is(Setting.SEED, "random")
                ? given.withSeed(found.started().rules().seed())
                : given;
        Started own = OpenRun.describe(options, tables);
        found.requireLike(own, "this workspace", fix);
        RunResult baseline = found.result(tables.faults(), true);
        if (!baseline.suite().hasPassed() || !baseline.events().damagedLines().isEmpty()) {
            throw new Problem(found.name(), "is a baseline that failed, was not finished or is damaged", fix).refusal();
        }

        Share share = Share.of(
                name.number(), name.count(), found.started().at(), ShardAssignment.byTime(baseline, name.count()));
        probes.generate();
        return OpenRun.inherit(options, tables, own.forShare(share), baselineEntries(baseline));
    }

    /** What another run needs in order to go on from this one's baseline. */
    public static List<Entry> baselineEntries(RunResult run) {
        List<Entry> entries = new ArrayList<>(List.of(getIsolationEntry(run)));
        run.events().dependencies().ifPresent(entries::add);
        run.suite().tests().forEach(test -> entries.addAll(test.unmutated()));
        return entries;
    }

    /**
     * The entry that says where that run had its executions. The new run loses their order, so the entry must not make
     * that order count.
     */
    static Entry.IsolationChanged getIsolationEntry(RunResult run) {
        return new Entry.IsolationChanged(
                run.events().isolation().sandboxed() ? Entry.Isolation.SANDBOX : Entry.Isolation.DECLARED, true);
    }
}
