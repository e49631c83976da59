package org.damat.cli.analyse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.damat.campaign.open.OpenRun;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.run.Campaign;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.Inputs;
import org.damat.cli.terminal.Overview;
import org.damat.cli.terminal.ProgressDisplay;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.shard.ShardName;
import org.damat.cluster.shard.Shards;
import org.damat.engine.journal.Share;
import org.damat.engine.result.RunResult;
import org.damat.faults.problem.Problem;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Setting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Carries out {@code run} for one shard, or makes the baseline for all shards. */
final class Sharding {
    @Option(
            names = "--shard",
            paramLabel = "K/N",
            description = "Judge only the Kth of N shares of the mutants, for damat merge.")
    private @Nullable String shard;

    @Option(names = "--baseline-only", description = "Make only the baseline, to hand to shards.")
    private boolean baselineOnly;

    @Option(
            names = "--baseline",
            paramLabel = "RESULTS",
            description = "With --shard: take the baseline from these results.")
    private @Nullable Path baseline;

    boolean isAsked() {
        return shard != null || baselineOnly;
    }

    Workspace in(Workspace workspace) {
        if (shard != null ? baselineOnly : baseline != null) {
            throw new Problem(
                            baselineOnly ? "--baseline-only" : "--baseline",
                            "does not go with the other flags",
                            "Make a baseline with --baseline-only, then give each shard --shard K/N --baseline RESULTS")
                    .refusal();
        }
        if (shard != null) {
            return ShardName.parse(shard).in(workspace);
        }
        return baselineOnly ? workspace.withRuns(workspace.area(Workspace.Area.BASELINE)) : workspace;
    }

    ExitCode run(Inputs inputs, ProbeFiles probes, boolean resume, BooleanSupplier stop)
            throws IOException, InterruptedException {
        RunOptions options = inputs.options();
        if (options.scope().rounds() > 1) {
            throw options.settings().refusal(Setting.REPEAT, "A shard is part of one run; shard each seed by itself");
        }
        try (OpenRun run =
                resume ? OpenRun.resume(options, inputs.tables(), probes) : start(options, inputs.tables(), probes)) {
            return finish(run, options, probes, stop);
        }
    }

    private OpenRun start(RunOptions options, Tables tables, ProbeFiles probes) throws IOException {
        if (shard == null) {
            return OpenRun.start(options, tables, probes, Share.NO_MUTANT);
        }
        ShardName name = ShardName.parse(shard);
        return baseline == null
                ? Shards.alone(name, options, tables, probes)
                : Shards.withBaseline(baseline, name, options, tables, probes);
    }

    /** Only a whole run gets reports and gates, so this writes none. */
    static ExitCode finish(OpenRun run, RunOptions options, ProbeFiles probes, BooleanSupplier stop)
            throws IOException, InterruptedException {
        Terminal terminal = Terminal.standard();
        try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
            Campaign.run(run, options, probes, progress, stop);
        }
        RunResult part = run.result();
        Overview.printPart(part, options.workspace().runs(), terminal);
        return part.isComplete() ? ExitCode.FINISHED : ExitCode.INCOMPLETE;
    }
}
