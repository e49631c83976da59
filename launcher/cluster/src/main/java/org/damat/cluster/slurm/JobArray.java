package org.damat.cluster.slurm;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.history.History;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.Journal;
import org.damat.engine.journal.Started;
import org.damat.engine.result.RunDirectory;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.probes.template.Templates;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;
import org.damat.workspace.command.Shell;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** The jobs of one run, known to Slurm by a name, so that no id has to be stored between submitting and dying. */
public final class JobArray {
    private static final Duration LIMIT = Duration.ofMinutes(5);
    private static final Set<String> ENDED = Set.of(
            "BOOT_FAIL",
            "CANCELLED",
            "COMPLETED",
            "DEADLINE",
            "FAILED",
            "NODE_FAIL",
            "OUT_OF_MEMORY",
            "PREEMPTED",
            "REVOKED",
            "TIMEOUT");
    private static final Pattern CLUSTERS = Pattern.compile("(?m)^(?:--clusters?[=\\s]|-M\\s?)(\\S+)$");
    private static final Pattern TASK = Pattern.compile("(?m)^(\\d{1,9}) ([A-Z_]+)$");

    private final RunDirectory run;
    private final String name;

    /** What tells squeue and scancel which clusters to ask. */
    private final List<String> clusters;

    JobArray(RunDirectory run, Started started, List<String> sbatchOptions) {
        this.clusters = clusterOptions(sbatchOptions);
        this.run = run;
        this.name = "damat-" + Long.toString(started.at(), Character.MAX_RADIX) + "-"
                + Integer.toHexString(run.path().hashCode());
    }

    /** sbatch takes them from --clusters, from -M, or else from SBATCH_CLUSTERS. */
    static List<String> clusterOptions(List<String> sbatchOptions) {
        Matcher given = CLUSTERS.matcher(String.join("\n", sbatchOptions));
        return given
                .results()
                .map(found -> found.group(1))
                .reduce((_, last) -> last)
                .or(() -> Optional.ofNullable(System.getenv("SBATCH_CLUSTERS")))
                .map(names -> "--clusters=" + names)
                .stream()
                .toList();
    }

    private List<String> command(String... words) {
        return Stream.concat(Stream.of(words), clusters.stream()).toList();
    }

    public static void requireSlurm() {
        for (String program : List.of("sbatch", "squeue", "scancel")) {
            if (!Programs.isOnPath(program, Command.callerEnvironment())) {
                throw new Problem(
                                Setting.ON.flag(),
                                "there is no " + program + " here",
                                "Run on a login node of the cluster, or install slurm-client")
                        .refusal();
            }
        }
    }

    /**
     * Tasks hold no lock on the workspace. So this refuses while any task is alive, because a new header, build or run
     * would change the files that it uses.
     */
    public static WorkspaceLock lockIfNoneIsAlive(Workspace workspace, Consumer<String> notes) throws IOException {
        requireNoneAlive(workspace);
        return WorkspaceLock.acquire(workspace, notes);
    }

    private static void requireNoneAlive(Workspace workspace) throws IOException {
        Optional<RunDirectory> last = RunDirectory.newestFirst(workspace.whole().runs()).stream()
                .findFirst()
                .filter(run -> Files.exists(folder(run)));
        if (last.isEmpty()
                || !Programs.isOnPath("squeue", Command.callerEnvironment())
                || Journal.lastEntry(last.get().journal()).orElse(null) instanceof Concluded) {
            return;
        }
        Started started = History.lastStart(workspace.whole().runs());
        JobArray array = new JobArray(
                last.get(),
                started,
                Settings.load(workspace, Setting.byName(started.flags())).words(Setting.SBATCH_OPTIONS));
        if (!array.tasks().orElse(Map.of()).isEmpty()) {
            throw new Problem(
                            "run " + last.get().number(),
                            "still has tasks in Slurm",
                            "Follow it with damat run --resume, or end it with "
                                    + String.join(" ", array.command("scancel", "--name=" + array.name)))
                    .refusal();
        }
    }

    /** It holds the script, and each task's runs and output. */
    static Path folder(RunDirectory run) {
        return run.path().resolve("tasks");
    }

    static Path runsOf(RunDirectory run, int task) {
        return folder(run).resolve(Integer.toString(task));
    }

    String name() {
        return name;
    }

    Path output(int task) {
        return folder(run).resolve(task + ".log");
    }

    /** Our options come last, and so win. Returns the job's id. */
    String submit(BitSet tasks, ClusterOptions options, Path damat, Workspace workspace) throws IOException {
        Path script = Files.createDirectories(folder(run)).resolve("task.sh");
        Files.writeString(
                script,
                new Templates(JobArray.class)
                        .render(
                                "task.ftl",
                                Map.of(
                                        "damat",
                                        Shell.word(damat.toString()),
                                        "workspace",
                                        Shell.word(workspace.root().toString()),
                                        "run",
                                        run.number())));
        List<String> words = new ArrayList<>(List.of("sbatch"));
        words.addAll(options.sbatchOptions());
        words.addAll(List.of(
                "--parsable",
                "--job-name=" + name,
                "--array=" + ranges(tasks) + "%" + options.mostAtATime(),
                "--open-mode=append",
                "--output=" + folder(run).toString().replace("%", "%%") + "/%a.log",
                script.toString()));
        Programs.Output said = ask(words);
        if (!said.succeeded()) {
            String fix = said.text().matches("(?s).*(array|MaxSubmit).*")
                    ? "Lower --shards in a new run, until the array is below the cluster's MaxArraySize and job limit"
                    : "Correct --sbatch-options, and go on with --resume";
            throw new Problem(
                            "sbatch",
                            "refused " + Text.count(tasks.cardinality(), "task") + ": "
                                    + StringUtils.abbreviate(said.text(), 500),
                            fix)
                    .refusal();
        }
        return StringUtils.substringBefore(said.text().lines().reduce("", (earlier, last) -> last), ";");
    }

    static String ranges(BitSet tasks) {
        StringJoiner ranges = new StringJoiner(",");
        for (int first = tasks.nextSetBit(0); first >= 0; first = tasks.nextSetBit(tasks.nextClearBit(first))) {
            int last = tasks.nextClearBit(first) - 1;
            ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
        }
        return ranges.toString();
    }

    /** The state of each task that has not ended; nothing if Slurm does not answer, which is not the same as none. */
    Optional<Map<Integer, String>> tasks() throws IOException {
        Programs.Output said = ask(command(
                "squeue", "--all", "--array", "--noheader", "--states=all", "--name=" + name, "--format=%K %T"));
        return Optional.of(said)
                .filter(Programs.Output::succeeded)
                .map(answer -> TASK.matcher(answer.text())
                        .results()
                        .filter(task -> !ENDED.contains(task.group(2)))
                        .collect(toMap(
                                task -> Integer.parseInt(task.group(1)), task -> task.group(2), (one, other) -> one)));
    }

    void cancel() throws IOException {
        ask(command("scancel", "--name=" + name));
    }

    /** The user's defaults for squeue and scancel are filters, which could hide our jobs. */
    private static Programs.Output ask(List<String> words) throws IOException {
        Map<String, String> environment = Command.callerEnvironment();
        environment.keySet().removeIf(variable -> variable.matches("(SQUEUE|SCANCEL)_.*"));
        return Programs.run(new Command(words, Path.of("").toAbsolutePath(), environment), LIMIT);
    }
}
