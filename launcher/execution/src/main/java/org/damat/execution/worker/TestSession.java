package org.damat.execution.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.output.TeeOutputStream;
import org.damat.execution.process.BoundedLog;
import org.damat.execution.process.Exit;
import org.damat.execution.process.RunningCommand;
import org.damat.execution.process.Supervisor;
import org.damat.execution.process.UserShell;
import org.damat.probes.record.Applications;
import org.damat.probes.record.LineFilter;
import org.damat.probes.record.ProbeRecord;
import org.damat.workspace.command.Command;
import org.damat.workspace.files.Folders;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.harness.HarnessTest;
import org.jspecify.annotations.Nullable;

/** Runs tests one after the other on one worker, so that each finds the files that the earlier ones wrote. */
public final class TestSession implements Closeable {
    private static final Duration AFTER_TEST_TIMEOUT = Duration.ofMinutes(10);
    private static final int MAX_RESULT_FILE_COUNT = 64;
    private static final String COMMANDS = "commands.sh";

    private final Executor executor;
    private final Scripts scripts;
    private final int build;
    private final SandboxUse use;
    private @Nullable Worker worker;

    /** The results/run_N of a classic script. It is null until the first test. */
    private @Nullable Path resultDirectory;

    TestSession(Executor executor, int build, SandboxUse use) {
        this.executor = executor;
        this.scripts = executor.scripts();
        this.build = build;
        this.use = use;
    }

    /** The worker is acquired on first use, so a cancelled session starts no sandbox. */
    public Worker getWorker() throws IOException {
        if (worker == null) {
            worker = executor.provider().forTest(build, use);
        }
        return worker;
    }

    /**
     * Runs one test. No further test may run after one that damat has terminated.
     *
     * @param echo gets the test's output besides its log
     * @param onStart gets a reader of what the probes have recorded, which works until the test ends
     */
    public Outcome run(
            TestRun run,
            RunningCommand watch,
            Observer observer,
            OutputStream echo,
            Consumer<IOSupplier<ProbeRecord>> onStart)
            throws IOException {
        Optional<HarnessTest> harnessTest = executor.harness().find(run, executor);
        HarnessTest.Sharing sharing = harnessTest.map(HarnessTest::sharing).orElse(HarnessTest.Sharing.ANY);
        return executor.resources().holding(sharing, () -> {
            BoundedLog log = executor.createLog();
            if (watch.isCancelled()) {
                return Outcome.lost(new Exit(-1, Exit.Cause.CANCELLED, 0, 0, 0, 0), log);
            }
            try {
                Recording recording = prepareWorker(run, observer);
                onStart.accept(recording::soFar);
                Exit exit = runScript(run, harnessTest, recording, watch, new TeeOutputStream(log, echo));
                return collectOutcome(run, exit, recording, observer, log);
            } catch (Supervisor.NotStarted failed) {
                log.write(String.valueOf(failed.getMessage()).getBytes(UTF_8));
                return Outcome.lost(new Exit(-1, Exit.Cause.LOST, 0, 0, 0, 0), log);
            }
        });
    }

    /** Opens the user's shell with the environment of {@code run}. {@code onOpen} gets the arguments that run the test. */
    public Applications openShell(TestRun run, Consumer<List<String>> onOpen) throws IOException, InterruptedException {
        Optional<HarnessTest> harnessTest = executor.harness().find(run, executor);
        Recording recording = prepareWorker(run, Observer.NONE);
        Command test = addHarnessCommands(scripts.testAlone(run, getWorker().inside()), harnessTest, Duration.ZERO);
        // The shell itself must not load the library.
        List<String> preload = Preload.variables(scripts, getWorker(), test).entrySet().stream()
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .sorted()
                .toList();
        onOpen.accept((preload.isEmpty() ? test : test.behind(preload).behind(List.of("env"))).words());
        UserShell.open(test);
        return recording.read().applications();
    }

    private Recording prepareWorker(TestRun run, Observer observer) throws IOException {
        Path directory = getWorker().folder();
        if (resultDirectory == null) {
            resultDirectory = getWorker().openAnswers(run.expected().mutant());
        } else {
            Folders.empty(directory);
        }
        Files.writeString(directory.resolve(Scripts.LIST), run.test() + "," + run.listedMillis() + "\n");
        return new Recording(directory, executor.table(), run.expected(), scripts.seed(), observer);
    }

    private Exit runScript(
            TestRun run, Optional<HarnessTest> harnessTest, Recording recording, RunningCommand watch, OutputStream log)
            throws IOException {
        Worker current = getWorker();
        watch.countFiles(current::fileBytes);
        Command command = recording.around(
                addHarnessCommands(scripts.test(run, current.inside()), harnessTest, run.limit()), current.inside());
        try (LineFilter output = new LineFilter(log, recording::heard)) {
            return executor.monitor()
                    .run(
                            current.supervisor(),
                            command.with(Preload.variables(scripts, current, command)),
                            watch,
                            output);
        }
    }

    private Outcome collectOutcome(TestRun run, Exit exit, Recording recording, Observer observer, BoundedLog log)
            throws IOException {
        int afterStatus = runAfterScript(run, log);
        if (exit.cause() == Exit.Cause.LOST) {
            return Outcome.lost(exit, log);
        }
        Path directory = getWorker().folder();
        Path results = requireNonNull(resultDirectory);
        ProbeRecord record = recording.read();
        observer.ended(directory, log);
        boolean hasClassicProbes =
                !record.reachedAProbe() && (hasClassicCoverage(directory) || hasClassicCoverage(results));
        return new Outcome(
                exit,
                record,
                hasClassicProbes,
                log,
                readResultFiles(results),
                !scripts.failedBeforeTheTest(directory),
                afterStatus);
    }

    /** Gives the test script the commands that run a discovered test. */
    private Command addHarnessCommands(Command script, Optional<HarnessTest> harnessTest, Duration timeout)
            throws IOException {
        if (harnessTest.isEmpty()) {
            return script;
        }
        Files.write(
                getWorker().folder().resolve(COMMANDS),
                harnessTest.get().commands().apply(timeout).getBytes(UTF_8));
        return script.with(
                Map.of("DAMAT_COMMANDS", getWorker().inside().resolve(COMMANDS).toString()));
    }

    /** The script is never cancelled, because a device has to be reset. Its output is kept if it fails. */
    private int runAfterScript(TestRun run, BoundedLog log) throws IOException {
        Optional<Command> command = scripts.afterTest(run, getWorker().inside());
        if (command.isEmpty()) {
            return 0;
        }
        try (Worker other = executor.provider().forTest(build, SandboxUse.POOLED)) {
            BoundedLog output = executor.createLog();
            RunningCommand watch = new RunningCommand(AFTER_TEST_TIMEOUT, Long.MAX_VALUE);
            int status = executor.monitor()
                    .run(other.supervisor(), command.get(), watch, output)
                    .status();
            if (status != 0) {
                log.write(("[" + Workspace.AFTER_TEST + "]\n" + output.text()).getBytes(UTF_8));
            }
            return status;
        }
    }

    private static List<File> listFiles(Path directory) {
        return Stream.of(Objects.requireNonNullElse(directory.toFile().listFiles(), new File[0]))
                .filter(File::isFile)
                .toList();
    }

    private static boolean hasClassicCoverage(Path directory) {
        return listFiles(directory).stream()
                .anyMatch(file -> file.getName().matches(".*coverage.*\\.csv") && file.length() > 0);
    }

    private Map<String, BoundedLog> readResultFiles(Path directory) throws IOException {
        Map<String, BoundedLog> files = new HashMap<>();
        for (File file : listFiles(directory)) {
            if (file.canRead()
                    && (files.size() < MAX_RESULT_FILE_COUNT || file.getName().equals(Workspace.ANSWER_FILE))) {
                BoundedLog content = executor.createLog();
                Files.copy(file.toPath(), content);
                files.put(file.getName(), content);
            }
        }
        return files;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(worker);
    }
}
