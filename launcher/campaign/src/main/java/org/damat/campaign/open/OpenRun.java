package org.damat.campaign.open;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.damat.engine.history.History;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Journal;
import org.damat.engine.journal.ListedTest;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Started;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.verdict.RunState;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.probes.source.Stamp;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.inputs.TestCase;
import org.damat.workspace.settings.Setting;

/** A run that entries can be added to. Each goes to the journal first, and only then to its state. */
public final class OpenRun implements Closeable {
    private static final String BUILD_ID = "the build id in the header";
    private static final String UNDECIDED = "undecided";
    private static final String MIXED_ENVIRONMENTS = "mixed-environments";
    private static final long SYNC_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long COUNT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final RunDirectory directory;
    private final RunState state;
    private final Journal journal;
    private final RunOptions options;
    private final Tables tables;
    private final Map<String, String> inputs;
    private long syncedAt = System.nanoTime();
    private int counted = -1;
    private long countedAt = System.nanoTime() - COUNT_NANOS;

    private OpenRun(
            RunDirectory directory, RunState state, RunOptions options, Tables tables, Map<String, String> inputs)
            throws IOException {
        this.directory = directory;
        this.state = state;
        this.options = options;
        this.tables = tables;
        this.inputs = inputs;
        this.journal = Journal.appendingTo(directory.journal());
    }

    /** The first entry of a run of all mutants. {@code tables} has only the tests that were chosen. */
    public static Started describe(RunOptions options, Tables tables) throws IOException {
        return new Opening(options, tables).started(Share.WHOLE, true);
    }

    /** With the verdicts that it can reuse, if it is to be part of the workspace's history. */
    public static OpenRun start(RunOptions options, Tables tables, ProbeFiles probes, Share share) throws IOException {
        Opening opening = new Opening(options, tables);
        Workspace workspace = options.workspace();
        boolean reuses = options.settings().isOn(Setting.REUSE) && workspace.equals(workspace.whole());
        probes.generate();
        Started started = opening.started(share, !share.isWhole());
        List<Entry> reused = List.copyOf(opening.earlier.findReusable(reuses ? opening.inputs : Map.of(), started));
        return begin(options, tables, started, opening.inputs, reused);
    }

    /** A new run that begins with those entries of another run. */
    public static OpenRun inherit(RunOptions options, Tables tables, Started started, List<Entry> entries)
            throws IOException {
        return begin(options, tables, started, Map.of(), entries);
    }

    private static OpenRun begin(
            RunOptions options, Tables tables, Started started, Map<String, String> inputs, List<Entry> entries)
            throws IOException {
        RunDirectory directory = RunDirectory.create(options.workspace().runs());
        Journal.create(directory.journal(), started, entries);
        OpenRun run = new OpenRun(directory, new RunState(started, tables.faults()), options, tables, inputs);
        entries.forEach(run.state::add);
        return run;
    }

    private record Opening(RunOptions options, Tables tables, Map<String, String> inputs, EarlierRuns earlier) {
        Opening(RunOptions options, Tables tables) throws IOException {
            this(
                    options,
                    tables,
                    DeclaredInputs.digests(options, tables, options.rules().seed()),
                    new EarlierRuns(options.workspace().whole(), tables));
        }

        Started started(Share share, boolean isShared) throws IOException {
            return new Started(
                    Started.FORMAT,
                    System.currentTimeMillis(),
                    Started.Table.of(tables.faults()),
                    tables.tests().stream().map(OpenRun::listed).toList(),
                    options.rules(),
                    options.scope(),
                    share,
                    Setting.toStored(options.settings().flags()),
                    Fingerprint.of(options.settings(), tables, inputs),
                    earlier.killers(),
                    ProvenanceFinder.find(options, isShared));
        }
    }

    /** Goes on with the last run, unless something has changed that its verdicts rest on. */
    public static OpenRun resume(RunOptions options, Tables tables, ProbeFiles probes) throws IOException {
        RunDirectory directory = History.last(options.workspace().runs());
        Started started = History.lastStart(options.workspace().runs());
        RunState state = History.state(directory, started, started.table().read());
        Map<String, String> inputs = DeclaredInputs.digests(
                options, tables, state.getStarted().rules().seed());
        List<String> changes = Fingerprint.changes(
                state.getStarted().fingerprint(), Fingerprint.of(options.settings(), tables, inputs));
        if (options.placement().isolation() == RunOptions.Isolation.NONE) {
            // That is how a run continues on a machine that has lost its sandbox.
            changes = changes.stream()
                    .filter(part -> !part.equals(Fingerprint.name(Setting.ISOLATION)))
                    .toList();
        }
        Optional<Entry.Built> build = state.getBuilds()
                .getLast()
                .filter(built ->
                        built.succeeded() && !state.getStarted().rules().perMutant());
        if (changes.isEmpty()
                && build.isPresent()
                && !probes.areStampedWith(new Stamp(
                        build.get().buildId(), state.getStarted().rules().seed()))) {
            changes = List.of(BUILD_ID);
        }
        if (changes.isEmpty() && state.getStarted().rules().perMutant()) {
            changes =
                    EditedSources.since(Files.getLastModifiedTime(directory.journal()), options)
                            .map(Path::toString)
                            .stream()
                            .toList();
        }
        if (!changes.isEmpty()) {
            String what = "cannot be resumed, because " + String.join(" and ", changes) + " changed";
            String fix = changes.contains(BUILD_ID)
                    ? "Run without --resume; generate, fuzz and each new run or shard change that id"
                    : "Undo that, or run without --resume";
            throw new Problem("run " + directory.number(), what, fix).refusal();
        }
        // The verdicts of a run that has had two environments are not offered for reuse.
        boolean isMixed = !inputs.isEmpty()
                && (!Fingerprint.digestConditions(options.settings())
                                .equals(started.fingerprint().get(Fingerprint.CONDITIONS))
                        || Journal.lastMemo(directory.journal(), MIXED_ENVIRONMENTS)
                                .isPresent());
        OpenRun run = new OpenRun(directory, state, options, tables, isMixed ? Map.of() : inputs);
        run.add(new Entry.Resumed(System.currentTimeMillis()));
        if (isMixed) {
            run.add(new Entry.Memo(MIXED_ENVIRONMENTS, List.of()));
        }
        return run;
    }

    public static ListedTest listed(TestCase test) {
        return new ListedTest(test.name(), test.nominalMillis(), test.tags());
    }

    /**
     * A shard writes into its journal how many mutants it has left. It does so about once a second, or at once with
     * {@code now}.
     */
    public void tellProgress(boolean now) throws IOException {
        if (state.getStarted().share().number() > 0
                && state.getPendingCount() != counted
                && (now || counted == 0 || System.nanoTime() - countedAt > COUNT_NANOS)) {
            counted = state.getPendingCount();
            countedAt = System.nanoTime();
            add(new Entry.Memo(UNDECIDED, List.of(counted)));
        }
    }

    /** How many mutants a shard has left, if its journal says. */
    public static Optional<Integer> undecided(RunDirectory run) throws IOException {
        return Journal.lastMemo(run.journal(), UNDECIDED)
                .flatMap(numbers -> numbers.stream().findFirst());
    }

    public RunResult result() {
        return state.toResult(directory);
    }

    public void add(Entry entry) throws IOException {
        journal.append(entry);
        if (System.nanoTime() - syncedAt > SYNC_NANOS) {
            journal.sync();
            syncedAt = System.nanoTime();
        }
        state.add(entry);
    }

    /** Verdicts are offered for reuse only with inputs that stayed the same from start to end. */
    public RunResult conclude() throws IOException {
        Map<String, String> held =
                new TreeMap<>(new Problems().attempt(this::inputsNow).orElse(Map.of()));
        held.entrySet().retainAll(inputs.entrySet());
        RunResult results = result();
        add(results.summary().conclusion().withInputs(held));
        return results;
    }

    private Map<String, String> inputsNow() {
        try {
            return DeclaredInputs.digests(
                    options, tables, state.getStarted().rules().seed());
        } catch (IOException unreadable) {
            return Map.of();
        }
    }

    public RunOptions options() {
        return options;
    }

    public RunDirectory directory() {
        return directory;
    }

    public RunState state() {
        return state;
    }

    @Override
    public void close() throws IOException {
        journal.close();
    }
}
