package org.damat.execution.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.function.IOConsumer;
import org.damat.execution.process.Exit;
import org.damat.execution.process.Monitor;
import org.damat.execution.process.RunningCommand;
import org.damat.execution.process.Supervisor;
import org.damat.faults.problem.BadInputException;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;
import org.damat.workspace.discover.TestSource;
import org.damat.workspace.harness.HarnessTest;
import org.damat.workspace.harness.Listing;
import org.damat.workspace.harness.SupportFiles;
import org.damat.workspace.harness.Tools;
import org.jspecify.annotations.Nullable;

/**
 * How the harness runs each test, in a workspace that {@code init --discover} made. The harness is asked once, after the build
 * and in the place where the tests run, since listing may run some of the user's code.
 */
public final class HarnessTests {
    private final Optional<TestSource> source;
    private final IOConsumer<Listing> listener;
    private @Nullable Function<String, HarnessTest> tests;

    /** {@code listener} hears the harness's answer. */
    public HarnessTests(Optional<TestSource> source, IOConsumer<Listing> listener) {
        this.source = source;
        this.listener = listener;
    }

    Optional<HarnessTest> find(TestRun run, Executor executor) throws IOException {
        return source.isEmpty()
                ? Optional.empty()
                : Optional.of(tests(source.get(), run.build(), executor).apply(run.test()));
    }

    /** If the harness gives no list, every test fails with its error, and the baseline then shows that. */
    private synchronized Function<String, HarnessTest> tests(TestSource from, int build, Executor executor)
            throws IOException {
        if (tests != null) {
            return tests;
        }
        Scripts scripts = executor.scripts();
        try (Worker worker = executor.provider().forTest(build, SandboxUse.FRESH)) {
            Tools.Runner runner = command -> run(command, worker, executor.monitor());
            Listing listing = from.list(new Tools(runner, scripts.environment(), SupportFiles.of(scripts.workspace())));
            listener.accept(listing);
            tests = name -> from.find(listing, name);
            return tests;
        } catch (BadInputException | Supervisor.NotStarted failed) {
            return name -> HarnessTest.unavailable(name, String.valueOf(failed.getMessage()));
        }
    }

    private static Programs.Output run(Command command, Worker worker, Monitor monitor) throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Command inItsFolder = command.behind(List.of("env", "--unset=DAMAT_RECORD", "--chdir=" + command.folder()));
        Exit exit =
                monitor.run(worker.supervisor(), inItsFolder, new RunningCommand(Tools.LIMIT, Long.MAX_VALUE), output);
        return new Programs.Output(exit.status(), output.toString(UTF_8));
    }
}
