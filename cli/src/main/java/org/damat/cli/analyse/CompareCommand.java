package org.damat.cli.analyse;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.damat.cli.common.ExitCode;
import org.damat.cli.common.WorkspaceOptions;
import org.damat.cli.terminal.ComparisonView;
import org.damat.cli.terminal.Terminal;
import org.damat.engine.history.History;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.RunSummary;
import org.damat.faults.problem.Problem;
import org.damat.workspace.files.Workspace;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "compare", description = "Show what changed between the last two runs, or any two.")
public final class CompareCommand implements Callable<Integer> {
    @Mixin
    private WorkspaceOptions given = new WorkspaceOptions();

    @Option(
            names = "--from",
            paramLabel = "RUN",
            description = "The earlier run (default: the last whole one before --to).")
    private @Nullable Integer from;

    @Option(names = "--to", paramLabel = "RUN", description = "The later run (default: the last).")
    private @Nullable Integer to;

    @Override
    public Integer call() throws IOException {
        Workspace workspace = given.workspace();
        RunResult after = to == null ? History.latest(workspace.runs()) : History.numbered(workspace.runs(), to);
        int number = after.directory().number();
        RunResult before = History.numbered(workspace.runs(), from != null ? from : runBefore(workspace, number));
        new ComparisonView(Terminal.standard(), before, after).print();
        return ExitCode.FINISHED.status();
    }

    /** The last whole run, or else the last of any kind. */
    private static int runBefore(Workspace workspace, int number) throws IOException {
        Optional<RunSummary> whole = History.newestFirst(workspace.runs(), number)
                .filter(RunSummary::isWhole)
                .findFirst();
        Optional<RunSummary> any = whole.isPresent()
                ? whole
                : History.newestFirst(workspace.runs(), number).findFirst();
        return any.orElseThrow(() -> new Problem(
                                "run " + number, "has no run before it", "Run again, or name a run with --from")
                        .refusal())
                .number();
    }
}
