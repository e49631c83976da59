package org.damat.execution.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.damat.workspace.command.Command;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StarvationTest {
    @TempDir
    Path directory;

    /** Four busy loops share one processor with the command, so it waits for about four fifths of its time. */
    @ParameterizedTest
    @CsvSource({"spin, true", "thread, true", "sleep, false"})
    void tellsWaitingForProcessorFromSleep(String mode, boolean isStarved) throws IOException {
        Needs.program("taskset");
        Files.writeString(directory.resolve("work.c"), """
                #include <pthread.h>
                #include <time.h>
                #include <unistd.h>
                static void *spin(void *unused) { while (clock() < CLOCKS_PER_SEC / 6) {} return unused; }
                int main(int argc, char **argv) {
                  pthread_t thread;
                  if (argv[1][1] == 'l') return usleep(800000);
                  if (argv[1][1] == 'p') return !!spin(0);
                  return pthread_create(&thread, 0, spin, 0) || pthread_join(thread, 0);
                }""");
        String cpu = Program.shell(directory, "gcc work.c -o work -lpthread && taskset -cp $$ | grep -oE '[0-9]+$'")
                .ok()
                .strip();
        Program load = Program.start(
                directory,
                Map.of(),
                List.of("taskset", "-c", cpu, "bash", "-c", "for _ in 1 2 3 4; do while :; do :; done & done; wait"));
        Command place = new Command(List.of(), directory, System.getenv());
        try (Monitor monitor = new Monitor(Machine.here());
                Supervisor supervisor = Supervisor.inPlace(place, "starvation-")) {
            Exit exit = monitor.run(
                    supervisor,
                    place.behind(List.of("taskset", "-c", cpu, "./work", mode)),
                    new RunningCommand(Duration.ofMinutes(2), Long.MAX_VALUE),
                    new BoundedLog());

            assertThat(exit.isStarved()).as(exit.toString()).isEqualTo(isStarved);
        } finally {
            load.stop();
        }
    }
}
