package org.damat.cluster.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.damat.campaign.open.OpenRun;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.outcome.OutcomeClassifier;
import org.damat.campaign.run.Campaign;
import org.damat.campaign.run.Progress;
import org.damat.cluster.shard.FoundRun;
import org.damat.cluster.shard.Merge;
import org.damat.cluster.shard.ShardAssignment;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Journal;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.verdict.RunState;
import org.damat.execution.process.BoundedLog;
import org.damat.faults.problem.Problem;
import org.damat.workspace.inputs.ProbeFiles;

/** Makes the baseline here, has a job array judge the mutants, and merges what its tasks found. */
public final class SlurmRun {
    private static final String OWNERS = "owners";
    private static final int MOST_SUBMISSIONS = 4;
    private static final int MOST_UNANSWERED = 20;
    private static final Duration PATIENCE_AFTER_CANCEL = Duration.ofSeconds(60);
    private static final long STEP_MILLIS = 100;

    /** What stays the same while the array is followed. {@code damat} is the script that tasks call. */
    public record Setup(
            RunOptions options, ClusterOptions cluster, Path damat, Progress progress, BooleanSupplier stop) {}

    private final OpenRun run;
    private final Setup setup;
    private final JobArray array;
    private final int shards;

    /** By task number: the mutants that it has left, and how often it was submitted. */
    private final int[] left;

    private final int[] submissions;

    private final long[] goneSince;
    private final Duration grace;
    private final int total;
    private final long startedNanos = System.nanoTime();

    private SlurmRun(OpenRun run, Setup setup, List<Integer> owners) {
        this.run = run;
        this.setup = setup;
        this.array = new JobArray(
                run.directory(), run.state().getStarted(), setup.cluster().sbatchOptions());
        this.shards = Collections.max(owners);
        this.left = new int[shards + 1];
        this.submissions = new int[shards + 1];
        owners.stream().filter(owner -> owner > 0).forEach(owner -> left[owner]++);
        this.goneSince = new long[shards + 1];
        this.grace = NetworkFolder.cacheTime(run.directory().path());
        this.total = IntStream.of(left).sum();
    }

    /** {@code beforeWaiting} is called when the work is Slurm's, and may outlive us. */
    public static void run(OpenRun run, ProbeFiles probes, Setup setup, Runnable beforeWaiting)
            throws IOException, InterruptedException {
        RunState state = run.state();
        if (state.getExternalResults()
                .getImportEnd()
                .filter(merged -> merged.unfinished().isEmpty())
                .isPresent()) {
            // Only two kinds of mutant can be left: errors, and kills that need more repeats now that the failure rates
            // of all tasks are known.
            Campaign.run(run, setup.options(), probes, setup.progress(), setup.stop());
            return;
        }
        if (owners(run.directory()).isEmpty()) {
            Campaign.run(run, setup.options(), probes, setup.progress(), setup.stop());
            state.widen();
            if (setup.stop().getAsBoolean() || !state.getBaseline().hasPassed()) {
                return;
            }
            RunResult baseline = run.result();
            run.add(new Entry.Memo(OWNERS, ShardAssignment.forAQueue(baseline, atATime(baseline, setup))));
        }
        beforeWaiting.run();
        SlurmRun slurm = new SlurmRun(run, setup, owners(run.directory()).orElseThrow());
        slurm.follow();
        slurm.merge();
    }

    /** By mutant id, the number of its task or 0; nothing until the mutants have been divided. */
    static Optional<List<Integer>> owners(RunDirectory run) throws IOException {
        return Journal.lastMemo(run.journal(), OWNERS);
    }

    /** In place, tasks would build and test over each other, unless the user knows the tests to be independent. */
    private static int atATime(RunResult baseline, Setup setup) {
        boolean independent = baseline.events().isolation().isolation() == Entry.Isolation.DECLARED
                && !OutcomeClassifier.mayUseResultDirectory(baseline.suite().tests().stream()
                        .flatMap(test -> test.unmutated().stream())
                        .toList());
        if (!baseline.events().isolation().sandboxed() && !independent) {
            setup.progress().note("The array has one task: with no sandbox, several would work in the same files.");
            return 1;
        }
        long worthwhile =
                (long) (Arrays.stream(ShardAssignment.expectedMillis(baseline)).sum() / ShardAssignment.LEAST_MILLIS);
        int wanted = setup.cluster().shards().orElse((int)
                Math.max(2, Math.min(ClusterOptions.MOST_AUTOMATIC_SHARDS, worthwhile)));
        return Math.max(1, Math.min(wanted, baseline.undecided()));
    }

    private void follow() throws IOException, InterruptedException {
        for (int unanswered = 0; !setup.stop().getAsBoolean(); pause()) {
            Optional<Map<Integer, String>> alive = array.tasks();
            unanswered = alive.isPresent() ? 0 : unanswered + 1;
            if (unanswered > MOST_UNANSWERED) {
                throw new Problem(
                                "squeue",
                                "does not answer",
                                "When Slurm is back, find the array again with damat run --resume")
                        .refusal();
            }
            if (alive.isPresent()
                    && !submitWhatIsMissing(alive.get())
                    && alive.get().isEmpty()
                    && IntStream.rangeClosed(1, shards).noneMatch(this::mayStillShow)) {
                return;
            }
        }
        array.cancel();
        long end = System.nanoTime() + PATIENCE_AFTER_CANCEL.toNanos();
        while (System.nanoTime() < end && !array.tasks().orElse(Map.of()).isEmpty()) {
            Thread.sleep(5 * STEP_MILLIS);
        }
    }

    /** The journals are read after the queue, so that a task which has just finished is not taken for lost. */
    private boolean submitWhatIsMissing(Map<Integer, String> alive) throws IOException {
        BitSet missing = new BitSet();
        for (int task = 1; task <= shards; task++) {
            if (left[task] > 0 || alive.containsKey(task)) {
                left[task] = OpenRun.undecided(
                                SlurmTask.directory(setup.options().workspace(), run.directory(), task))
                        .orElse(left[task]);
            }
            boolean gone = left[task] > 0 && !alive.containsKey(task);
            goneSince[task] = !gone ? 0 : goneSince[task] == 0 ? System.nanoTime() : goneSince[task];
            missing.set(task, gone && submissions[task] < MOST_SUBMISSIONS && !mayStillShow(task));
        }
        int done = total - IntStream.of(left).sum();
        int running = Collections.frequency(alive.values(), "RUNNING");
        setup.progress().advanced(new Progress.State(Progress.Phase.MUTANTS, done, total, running, Optional::empty));
        if (missing.isEmpty()) {
            return false;
        }
        boolean again = missing.stream().anyMatch(task -> submissions[task] > 0);
        String job = array.submit(
                missing, setup.cluster(), setup.damat(), setup.options().workspace());
        missing.stream().forEach(task -> submissions[task]++);
        setup.progress()
                .note((again ? "Submitted again, as unfinished: task " : "Submitted task ") + JobArray.ranges(missing)
                        + " of " + shards + ", as job " + job + " named " + array.name() + ".");
        return true;
    }

    /**
     * NFS remembers for a while that a file was missing. So a task that has left the queue, and whose journal cannot be seen, may
     * well have finished.
     */
    private boolean mayStillShow(int task) {
        return goneSince[task] != 0
                && submissions[task] > 0
                && System.nanoTime() - goneSince[task] < grace.toNanos()
                && !Files.exists(SlurmTask.directory(setup.options().workspace(), run.directory(), task)
                        .journal());
    }

    private static String endOf(Path output) {
        return Files.exists(output) ? Uncheck.get(() -> BoundedLog.of(output)).end(3) : "";
    }

    /** Frequent questions would load Slurm's controller, so the pause grows from half a second to half a minute. */
    private void pause() throws InterruptedException {
        long millis = Math.max(
                500,
                Math.min(
                        30_000,
                        Duration.ofNanos(System.nanoTime() - startedNanos).toMillis() / 20));
        for (long slept = 0; slept < millis && !setup.stop().getAsBoolean(); slept += STEP_MILLIS) {
            Thread.sleep(STEP_MILLIS);
        }
    }

    private void merge() throws IOException {
        IntStream.rangeClosed(1, shards)
                .filter(task -> left[task] > 0
                        && submissions[task] == MOST_SUBMISSIONS
                        && !setup.stop().getAsBoolean())
                .findFirst()
                .ifPresent(task -> setup.progress()
                        .note("Gave up on task " + task + " after " + MOST_SUBMISSIONS + " tries. Its output, in "
                                + Problem.shownPath(array.output(task)) + ", ends:\n"
                                + endOf(array.output(task))));
        List<Path> tasks = List.of(Files.createDirectories(JobArray.folder(run.directory())));
        new Merge(run.directory(), run.state(), run::add).takeIn(FoundRun.below(tasks, share -> true), shards);
    }
}
