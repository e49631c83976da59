package org.damat.execution.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.damat.probes.template.Templates;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.RebootGuard;
import org.damat.workspace.command.Shell;

/**
 * A shell that stays, in place or as process 1 of a sandbox, and runs one command after the other; see supervisor.sh. A
 * command then costs one fork more than its own start, and leaves no process behind.
 */
public final class Supervisor implements AutoCloseable {
    private static final String SCRIPT = Templates.resource(Supervisor.class, "supervisor.sh");

    /**
     * bubblewrap's --die-with-parent ends a sandbox when the thread that started it ends. So sandboxes are started by
     * these threads, which never end.
     */
    private static final ExecutorService STARTERS = DaemonThreads.lastingPool();

    private static final long RECENT_MILLIS = 1_000;

    /** It did not start; the message is what it said. */
    public static final class NotStarted extends IOException {
        NotStarted(String said) {
            super(said);
        }
    }

    private final Process process;
    private final SupervisorOutput output;
    private final Map<String, String> environment;

    /** What is in the environment of all that it starts; empty in a sandbox, where nothing can get away. */
    private final String mark;

    private final long pid;

    private long cpuMillis;
    private boolean reusable = true;

    private Supervisor(Command place, UnaryOperator<Command> wrapper, String mark) throws IOException {
        String boundary =
                "\u001e" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        Command shell = new Command(
                List.of("bash", "-c", SCRIPT, "damat", boundary, mark.isEmpty() ? "confined" : ""),
                place.folder(),
                place.environment());
        this.process = start(wrapper.apply(shell));
        this.output = new SupervisorOutput(process.getInputStream(), boundary);
        this.environment = place.environment();
        this.mark = mark;
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        this.cpuMillis = output.next(said)
                .orElseThrow(() -> new NotStarted(said.toString(UTF_8).strip()))
                .cpuMillis();
        this.pid = mark.isEmpty()
                ? ProcessState.childOf(process.pid()).orElseThrow(() -> new NotStarted("it ended at once"))
                : process.pid();
    }

    /**
     * On the machine as it is, in a session of its own and without the right to reboot.
     *
     * @param place gives the folder and the usual environment of its commands
     * @param owner the start of the mark on its processes, by which {@link ProcessTree#killLeftovers} finds them
     */
    public static Supervisor inPlace(Command place, String owner) throws IOException {
        String mark = owner + Long.toHexString(ThreadLocalRandom.current().nextLong());
        return new Supervisor(
                place, shell -> shell.behind(RebootGuard.wrapper()).behind(List.of("setsid")), mark);
    }

    /** {@code sandbox} must make it process 1, and the leader of a session, in namespaces of its own. */
    public static Supervisor confined(Command place, UnaryOperator<Command> sandbox) throws IOException {
        return new Supervisor(place, sandbox, "");
    }

    private static Process start(Command command) throws IOException {
        try {
            return CompletableFuture.supplyAsync(
                            () -> Uncheck.get(builder(command).redirectErrorStream(true)::start), STARTERS)
                    .join();
        } catch (CompletionException missing) {
            throw new NotStarted(ExceptionUtils.getRootCauseMessage(missing));
        }
    }

    static ProcessBuilder builder(Command command) {
        ProcessBuilder builder =
                new ProcessBuilder(command.words()).directory(command.folder().toFile());
        builder.environment().clear();
        builder.environment().putAll(command.environment());
        return builder;
    }

    /** As the machine outside a sandbox numbers it. */
    public long pid() {
        return pid;
    }

    /** Whether every command so far has ended by itself and left no IPC object. */
    public boolean isReusable() {
        return reusable && process.isAlive();
    }

    /** Runs the command in the supervisor's folder, and waits for its end. Both of its outputs go to {@code log}. */
    public Exit run(Command command, RunningCommand watch, OutputStream log) throws IOException {
        long firstPid = ProcessState.lastPid();
        watch.begin(this, firstPid);
        Optional<SupervisorOutput.Report> report = send(command) ? output.next(log) : Optional.empty();
        Exit.Cause cause = watch.finish();
        long millis = watch.ageMillis();
        if (!mark.isEmpty() && killCommand(millis < RECENT_MILLIS ? firstPid : 0) && report.isPresent()) {
            output.drain(log);
        }
        reusable &= cause == Exit.Cause.ITSELF
                && report.filter(found -> !found.hasIpcObjects()).isPresent();
        long before = cpuMillis;
        cpuMillis = report.map(SupervisorOutput.Report::cpuMillis).orElse(before);
        return new Exit(
                report.map(SupervisorOutput.Report::status).orElse(-1),
                report.isPresent() || cause == Exit.Cause.CANCELLED ? cause : Exit.Cause.LOST,
                millis,
                Math.max(cpuMillis - before, watch.cpuMillis()),
                watch.peakBytes(),
                watch.estimateCpuWaitMillis(millis));
    }

    private boolean send(Command command) {
        StringBuilder request = new StringBuilder();
        command.environment().forEach((name, value) -> {
            if (!value.equals(environment.get(name))) {
                request.append(name).append('=').append(Shell.asciiWord(value)).append(' ');
            }
        });
        request.append(mark.isEmpty() ? "" : ProcessTree.MARK + "=" + mark).append(" exec");
        command.words().forEach(word -> request.append(' ').append(Shell.asciiWord(word)));
        try {
            process.getOutputStream()
                    .write((StringUtils.leftPad(Integer.toString(request.length()), 8, '0') + request).getBytes(UTF_8));
            process.getOutputStream().flush();
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    /** Kills the processes of the command that began no earlier than that id. Returns whether there were any. */
    boolean killCommand(long firstPid) {
        return ProcessTree.kill(firstPid, pid, mark);
    }

    /** For a supervisor that does not answer. */
    void destroy() {
        ProcessHandle.of(pid).filter(_ -> process.isAlive()).ifPresent(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    /** It ends by itself, a moment later, at the end of its input. */
    @Override
    public void close() {
        IOUtils.closeQuietly(process.getOutputStream());
    }
}
