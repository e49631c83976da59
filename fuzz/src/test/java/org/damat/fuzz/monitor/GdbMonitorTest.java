package org.damat.fuzz.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.damat.engine.plan.ResourceLimits;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.damat.workspace.command.Command;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GdbMonitorTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"xPSR, true, HardFault (DIVBYZERO)", "xpsr, false, HardFault"})
    void aFaultIsSeenUnderEitherNameOfTheRegisterAndTheBoardRunsAgain(String register, boolean readable, String cause)
            throws Exception {
        Needs.program("gdb-multiarch");
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            FutureTask<Boolean> board = new FutureTask<>(new FaultedBoard(listener, register, readable));
            Thread.startVirtualThread(board);
            Monitors monitors = new Monitors("", "127.0.0.1:" + listener.getLocalPort(), "gdb-multiarch", "none.elf");
            ResourceLimits limits = new ResourceLimits(Duration.ofMinutes(2), 0, true);
            Command test = new MonitoredExecution("", monitors, limits)
                    .around(new Command(List.of("true"), folder, Map.of()), folder);

            // The monitors' timer outlasts the test, and in a run the worker ends it. Here, its own session does.
            List<String> words = test.behind(List.of("setsid", "--wait", "bash", "-c", "\"$@\"; kill 0", "-"))
                    .words();
            Program.start(folder, Map.of(), words).end();

            String said = Files.readString(folder.resolve("gdb"));
            assertThat(new TargetState(said).fault().map(Symptom::cause))
                    .as(said)
                    .contains(cause);
            assertThat(board.get(1, TimeUnit.MINUTES)).as("the board runs").isTrue();
        }
    }
}
