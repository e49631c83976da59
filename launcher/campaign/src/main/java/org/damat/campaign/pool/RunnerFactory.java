package org.damat.campaign.pool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.damat.campaign.open.RunOptions;
import org.damat.campaign.outcome.OutcomeClassifier;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Started;
import org.damat.engine.plan.Capacity;
import org.damat.engine.result.RunResult;
import org.damat.execution.process.Machine;
import org.damat.execution.process.Monitor;
import org.damat.execution.process.ProcessTree;
import org.damat.execution.sandbox.PrivateFolders;
import org.damat.execution.sandbox.Sandbox;
import org.damat.execution.sandbox.SandboxFinder;
import org.damat.execution.worker.Executor;
import org.damat.execution.worker.HarnessTests;
import org.damat.execution.worker.InPlace;
import org.damat.execution.worker.Sandboxed;
import org.damat.execution.worker.Scripts;
import org.damat.execution.worker.SharedResources;
import org.damat.execution.worker.WorkerProvider;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.probes.source.Stamp;
import org.damat.workspace.command.Shell;
import org.damat.workspace.discover.TestListUpdate;
import org.damat.workspace.discover.TestSource;
import org.damat.workspace.files.Folders;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.harness.Listing;
import org.damat.workspace.harness.SupportFiles;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Secrets;
import org.damat.workspace.settings.Setting;

/** Creates the job runners of one command, with or without sandboxes, and owns what they share: scratch space and a monitor. */
public final class RunnerFactory implements AutoCloseable {
    private static final int DISK_SHARE_FOR_COPIES = 8;

    private final RunOptions options;
    private final RunOptions.Placement placement;
    private final Workspace workspace;
    private final Started.Rules rules;
    private final ProbeFiles probes;
    private final Scripts scripts;
    private final Secrets secrets;
    private final InPlace inPlace;
    private final List<WorkerProvider> providers = new ArrayList<>();
    private final Machine machine;
    private final Monitor monitor;

    private final Optional<TestSource> testSource;
    private Consumer<String> notes = _ -> {};

    public RunnerFactory(RunOptions options, Started.Rules rules, ProbeFiles probes) throws IOException {
        this.testSource = TestSource.of(options.settings());
        this.options = options;
        this.placement = options.placement();
        this.workspace = options.workspace();
        this.rules = rules;
        this.probes = probes;
        this.machine = Machine.here().giving(placement.mostBytes());
        this.scripts = new Scripts(
                workspace,
                options.settings().environment(),
                options.settings().text(Setting.SINGLETON),
                rules.seed(),
                probes.probing().preloads());
        this.secrets = Secrets.of(options.settings());
        this.inPlace = new InPlace(scripts, probes, options.projectFolders());
        providers.add(inPlace);
        if (Files.exists(workspace.scratch())) {
            ProcessTree.killLeftovers(InPlace.owner(workspace));
            Folders.delete(workspace.scratch());
        }
        Files.createDirectories(workspace.scratch());
        Files.createDirectories(workspace.results());
        if (testSource.isPresent()) {
            SupportFiles.of(workspace).install(testSource.get().harness());
        }
        this.monitor = new Monitor(machine);
    }

    /** Tells the user if the harness has tests that the list lacks. */
    public void noteMissingTests(Consumer<String> listener) {
        notes = listener;
    }

    private void compareWithTheList(Listing listing) {
        List<String> missing =
                TestListUpdate.of(Tables.testList(options.settings()), listing).addedNames();
        if (!missing.isEmpty()) {
            notes.accept(testSource.orElseThrow().harness().title() + " has " + Text.count(missing.size(), "test")
                    + " that the list lacks: " + Text.some(missing, 3)
                    + ". This run does not use them. To add them, run: damat discover "
                    + Shell.word(Problem.shownPath(workspace.root())));
        }
    }

    /** Only the user can know that tests are independent, and two builds in one place never are. */
    public int getUnsandboxedJobCount() {
        return placement.isolation() == RunOptions.Isolation.NONE && !rules.perMutant()
                ? placement.jobs().orElse(1)
                : 1;
    }

    /** Its jobs are numbered after {@code lastId}. */
    public JobRunner createUnsandboxed(int jobCount, int lastId) {
        return createRunner(inPlace, Capacity.fixed(machine.cores(), jobCount), lastId);
    }

    /** Refuses where there is no sandbox and the run must not do without one. */
    public JobRunner createSandboxed(int lastId) throws IOException, SandboxFinder.Unavailable {
        try {
            Sandbox sandbox = findSandbox();
            WorkerProvider provider = new Sandboxed(
                    sandbox, scripts, probes, rules.perMutant() ? Optional.empty() : Optional.of(inPlace));
            providers.add(provider);
            return createRunner(provider, getCapacity(sandbox), lastId);
        } catch (SandboxFinder.Unavailable unavailable) {
            if (mayRunUnsandboxed()) {
                throw unavailable;
            }
            String what =
                    workspace.isShared() ? "tasks need one to share a workspace" : "the setting isolation asks for one";
            throw new Problem(
                            "this machine",
                            "has no sandbox, and " + what,
                            StringUtils.capitalize(unavailable.getMessage()))
                    .refusal();
        }
    }

    public boolean mayRunUnsandboxed() {
        return placement.isolation() != RunOptions.Isolation.SANDBOX && !workspace.isShared();
    }

    private Sandbox findSandbox() throws IOException, SandboxFinder.Unavailable {
        if (workspace.has(Workspace.BEFORE_TEST) || workspace.has(Workspace.AFTER_TEST)) {
            throw new SandboxFinder.Unavailable(
                    "a script before or after each test resets something that tests share; if it does not,"
                            + " use --isolation none --jobs N");
        }
        Map<String, String> environment = options.settings().environment();
        List<Path> named = Stream.concat(
                        options.namedFolders().stream(),
                        Stream.of(workspace.results().toRealPath()))
                .toList();
        return new SandboxFinder(workspace, PrivateFolders.of(named, environment), environment).find(rules.perMutant());
    }

    /** Returns a runner with the isolation that {@code earlier} had, unless the settings now ask for none. */
    public JobRunner createLike(RunResult earlier) throws IOException {
        if (earlier.events().isolation().sandboxed() && placement.isolation() != RunOptions.Isolation.NONE) {
            try {
                return createSandboxed(0);
            } catch (SandboxFinder.Unavailable unavailable) {
                throw rejectLostSandbox(unavailable);
            }
        }
        boolean sharesResultDirectory = OutcomeClassifier.mayUseResultDirectory(earlier.suite().tests().stream()
                .flatMap(test -> test.unmutated().stream())
                .toList());
        return createUnsandboxed(sharesResultDirectory ? 1 : getUnsandboxedJobCount(), 0);
    }

    /** A user whose run was sandboxed does not expect its mutants to run on the real files. */
    public static BadInputException rejectLostSandbox(SandboxFinder.Unavailable unavailable) {
        return new Problem(
                        "this machine",
                        "has no sandbox now, and the run had one: " + unavailable.getMessage(),
                        "Fix that, or give --isolation none to run the tests on your real files")
                .refusal();
    }

    public boolean preloadsLibrary() {
        return scripts.preloads();
    }

    private Capacity getCapacity(Sandbox sandbox) {
        Capacity capacity = placement.jobs().isPresent()
                ? Capacity.fixed(machine.cores(), placement.jobs().getAsInt())
                : Capacity.automatic(machine.cores(), machine.freeBytes());
        if (sandbox.mode() != Sandbox.Mode.COPY_PER_WORKER && !rules.perMutant()) {
            return capacity;
        }
        long copyCount = workspace.root().toFile().getUsableSpace() / DISK_SHARE_FOR_COPIES / sandbox.copyBytes();
        return capacity.limitTo(Math.clamp(copyCount, 1, Integer.MAX_VALUE));
    }

    private JobRunner createRunner(WorkerProvider provider, Capacity capacity, int lastId) {
        HarnessTests harness = new HarnessTests(testSource, this::compareWithTheList);
        Executor executor = new Executor(
                scripts,
                probes.probing().table(),
                provider,
                monitor,
                harness,
                new SharedResources(provider.isSandboxed()),
                secrets);
        // Several jobs without sandboxes are the user's declaration that the tests are independent.
        boolean tracksFiles = provider.isSandboxed() || capacity.maxJobCount() == 1;
        return new JobRunner(
                new Pool(capacity, lastId), executor, placement.headerDir().isPresent(), tracksFiles);
    }

    /** Returns that build if the workspace still holds its program. */
    public Optional<Entry.Built> findExistingBuild(Optional<Entry.Built> last) throws IOException {
        return last.isPresent()
                        && last.get().succeeded()
                        && probes.areStampedWith(new Stamp(last.get().buildId(), rules.seed()))
                ? last
                : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        monitor.close();
        IOUtils.close(providers.toArray(WorkerProvider[]::new));
        Folders.delete(workspace.scratch());
    }
}
