package org.damat.cluster.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import org.damat.campaign.open.OpenRun;
import org.damat.campaign.open.RunOptions;
import org.damat.cluster.shard.Shards;
import org.damat.engine.history.History;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Journal;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.verdict.RunState;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Tables;

/** One task of the array: a shard that takes over the run's build and baseline, and is resumed whenever it starts. */
public final class SlurmTask {
    private SlurmTask() {}

    public static Workspace workspace(Workspace whole, RunDirectory parent, int task) {
        return whole.forTask(task, JobArray.runsOf(parent, task));
    }

    static RunDirectory directory(Workspace whole, RunDirectory parent, int task) {
        return RunDirectory.numbered(workspace(whole, parent, task).runs(), 1);
    }

    /** {@code options} has the task's own workspace. */
    public static OpenRun open(RunDirectory parent, int task, RunOptions options, Tables tables, ProbeFiles probes)
            throws IOException {
        RunDirectory own = RunDirectory.numbered(options.workspace().runs(), 1);
        if (!Files.exists(own.journal())) {
            Started started = Journal.start(parent.journal()).orElseThrow();
            RunState run = History.state(parent, started, started.table().read());
            List<Integer> owners = SlurmRun.owners(parent).orElseThrow();
            List<Entry> entries = Shards.baselineEntries(run.toResult(parent));
            run.getBuilds().getLast().filter(_ -> !started.rules().perMutant()).ifPresent(entries::add);
            Share share = Share.of(task, Collections.max(owners), started.at(), owners);
            share.mutants().stream()
                    .forEach(mutant -> entries.addAll(
                            run.getExternalResults().getReusedByTest(mutant).values()));
            Files.createDirectories(own.path());
            Journal.create(own.journal(), started.forShare(share), entries);
        }
        // This refuses a workspace that has changed, and so also a build that another run has replaced.
        return OpenRun.resume(options, tables, probes);
    }
}
