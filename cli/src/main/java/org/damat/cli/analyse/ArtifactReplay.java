package org.damat.cli.analyse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.run.BuiltProgram;
import org.damat.cli.common.ExitCode;
import org.damat.cli.terminal.FuzzView;
import org.damat.cli.terminal.ProgressDisplay;
import org.damat.cli.terminal.Terminal;
import org.damat.cluster.slurm.JobArray;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.fuzz.Artifact;
import org.damat.fuzz.Attempt;
import org.damat.fuzz.Attempts;
import org.damat.fuzz.FuzzOptions;
import org.damat.fuzz.monitor.Monitors;
import org.damat.fuzz.plan.Plan;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** What {@code replay --artifact} does: one finding of the fuzzer again, on the program as it is now. */
final class ArtifactReplay {
    private ArtifactReplay() {}

    /** A finding that lies in a workspace's results belongs to that workspace. */
    static Optional<Path> workspaceOf(Path artifact) {
        return Stream.iterate(artifact.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
                .filter(directory -> directory.endsWith("results/artifacts"))
                .map(artifacts -> artifacts.resolve("../..").normalize())
                .filter(root -> Files.exists(root.resolve(Workspace.CONFIGURE)))
                .findFirst();
    }

    static ExitCode run(Path path, Workspace workspace, Map<Setting, String> flags)
            throws IOException, InterruptedException {
        Terminal terminal = Terminal.standard();
        Artifact artifact = Artifact.read(path);
        Plan plan = artifact.plan();
        Settings settings = Settings.load(FuzzCommand.forFuzzing(workspace), artifact.getReplayFlags(flags));
        String missingFlags = artifact.formatMissingFlags(
                (setting, value) -> flags.containsKey(setting) || settings.is(setting, value));
        if (!missingFlags.isEmpty()) {
            throw new Problem(
                            path.toString(),
                            "was found with" + Text.printable(missingFlags)
                                    + ", which damat does not take from a finding",
                            "If you trust that, give it to replay too; otherwise give another value, such as ''")
                    .refusal();
        }
        Tables all = Tables.read(settings);
        Tables tables =
                new Tables(all.faults(), all.probing(), List.of(all.named(plan.test(), path.toString())), all.listed());
        RunOptions run = RunOptions.of(settings);
        Monitors monitors = Monitors.of(settings);
        try (WorkspaceLock lock = JobArray.lockIfNoneIsAlive(workspace, terminal::note);
                ProgressDisplay progress = new ProgressDisplay(terminal)) {
            int longest = Objects.toString(plan.supplied(), "").length();
            ProbeFiles probes = new ProbeFiles(FuzzOptions.probing(tables.probing(), longest), settings, lock.files());
            try (BuiltProgram program = BuiltProgram.open(run, tables, probes, progress, () -> false)
                    .orElseThrow()) {
                Attempts attempts = new Attempts(program, monitors, settings);
                // This run with no fault shows the monitors how a healthy target behaves.
                attempts.onAnIdleProcessor(plan.control());
                Attempt attempt = attempts.onAnIdleProcessor(plan).orElseThrow();
                new FuzzView(terminal).replayed(artifact, attempt);
                return attempt.cause().isPresent() ? ExitCode.FELL_SHORT : ExitCode.FINISHED;
            }
        }
    }
}
