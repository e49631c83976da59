package org.damat.cli.analyse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.damat.cli.common.GateSettings;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.shard.Merge;
import org.damat.cluster.slurm.JobArray;
import org.damat.engine.journal.Entry;
import org.damat.engine.result.RunResult;
import org.damat.faults.wording.Text;
import org.damat.reports.score.Gates;
import org.damat.reports.wording.Wording;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "merge",
        description = "Make one run of the results of shards, and report on it.",
        modelTransformer = WorkspaceOptions.GateFlags.class)
public final class MergeCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions given = new WorkspaceOptions();

    @Option(
            names = "--from",
            arity = "1..*",
            paramLabel = "RESULTS",
            description = "The shards' results, or folders above them (default: the workspace's own).")
    private List<Path> from = new ArrayList<>();

    @Mixin
    private RunEnding conclusion = new RunEnding();

    @Override
    public Integer call() throws IOException {
        Terminal terminal = Terminal.standard();
        Workspace workspace = given.workspace();
        Gates gates = GateSettings.read(given.settings());
        try (WorkspaceLock lock = JobArray.lockIfNoneIsAlive(workspace, terminal::note)) {
            RunResult results = Merge.of(from.isEmpty() ? List.of(workspace.results()) : from, workspace);
            Entry.ImportEnded merged = results.events().imported().orElseThrow();
            terminal.line(Wording.title(results.summary()) + ", from "
                    + (merged.sources() - merged.unfinished().size()) + " of " + Text.count(merged.sources(), "shard"));
            return conclusion.report(results, gates, lock, false).status();
        }
    }
}
