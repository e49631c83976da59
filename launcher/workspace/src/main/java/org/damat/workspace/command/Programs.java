package org.damat.workspace.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ExecuteException;
import org.apache.commons.exec.ExecuteWatchdog;
import org.apache.commons.exec.PumpStreamHandler;
import org.apache.commons.lang3.StringUtils;
import org.damat.probes.template.Templates;

/** Runs a short command and returns its output. The command cannot reboot the machine, and its process group ends with it. */
public final class Programs {
    private static final String SCRIPT = Templates.resource(Programs.class, "short-command.sh");

    /** A daemon that left the process group can hold the output open for ever. */
    private static final Duration WAIT_FOR_LAST_OUTPUT = Duration.ofSeconds(2);

    /** The exit status, and both outputs as one text. */
    public record Output(int status, String text) {
        public boolean succeeded() {
            return status == 0;
        }
    }

    private Programs() {}

    public static Output run(Command command, Duration limit) throws IOException {
        return runUnguarded(command.behind(RebootGuard.wrapper()), limit);
    }

    static Output runUnguarded(Command command, Duration limit) throws IOException {
        CommandLine line = new CommandLine("setsid");
        command.behind(List.of("bash", "-c", SCRIPT, "damat")).words().forEach(word -> line.addArgument(word, false));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        DefaultExecutor executor = DefaultExecutor.builder()
                .setWorkingDirectory(command.folder())
                .setExecuteStreamHandler(new OpenInput(output))
                .get();
        executor.setExitValues(null);
        executor.setWatchdog(ExecuteWatchdog.builder().setTimeout(limit).get());
        int status = executor.execute(line, command.environment());
        return new Output(status, output.toString(UTF_8).strip());
    }

    public static boolean isOnPath(String name, Map<String, String> environment) {
        return Stream.of(StringUtils.split(environment.getOrDefault("PATH", ""), ':'))
                .map(folder -> Path.of(folder, name))
                .anyMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
    }

    /** Leaves the command's input open, because short-command.sh takes its end as the sign to end the process group. */
    private static final class OpenInput extends PumpStreamHandler {
        OpenInput(OutputStream output) {
            super(output);
            setStopTimeout(WAIT_FOR_LAST_OUTPUT);
        }

        @Override
        public void setProcessInputStream(OutputStream input) {}

        @Override
        public void stop() throws IOException {
            try {
                super.stop();
            } catch (ExecuteException heldOpen) {
                // The command has ended, so its own output is complete.
            }
        }
    }
}
