package org.damat.fuzz.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.campaign.open.Oracle;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.plan.ResourceLimits;
import org.damat.execution.process.BoundedLog;
import org.damat.faults.wording.Text;
import org.damat.probes.record.Line;
import org.damat.probes.template.Templates;
import org.damat.workspace.command.Command;
import org.jspecify.annotations.Nullable;

/** Watches one execution with all monitors. */
public final class MonitoredExecution implements Oracle {
    private static final String SCRIPT = Templates.resource(MonitoredExecution.class, "monitors.sh");
    private static final String QUESTIONS = Templates.resource(MonitoredExecution.class, "questions.gdb");
    private static final String SANITIZER_LOG = "sanitizer";
    private static final int MOST_BYTES = 1 << 20;
    private static final int MOST_FRAMES = 24;
    private static final int ABORT = 6;
    private static final Map<Integer, String> SIGNALS =
            Map.of(4, "SIGILL", 5, "SIGTRAP", ABORT, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 11, "SIGSEGV", 31, "SIGSYS");

    private final String faults;
    private final Monitors monitors;
    private final ResourceLimits limits;
    private final List<Backtraces.Frame> frames = new ArrayList<>();
    private final Map<String, String> files = new TreeMap<>();
    private byte @Nullable [] message;
    private boolean asserted;
    private int signal;
    private int crashes;
    private String exception = "";
    private String output = "";

    /** {@code limits} are the test's own. */
    public MonitoredExecution(String faults, Monitors monitors, ResourceLimits limits) {
        this.faults = faults;
        this.monitors = monitors;
        this.limits = limits;
    }

    @Override
    public Command around(Command test, Path inside) {
        Map<String, String> variables = new HashMap<>(Map.of("DAMAT_FAULTS", faults));
        // A test may throw its program's output away.
        String log = ":log_path=\"" + inside.resolve(SANITIZER_LOG) + "\"";
        for (String options : List.of("UBSAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS")) {
            variables.put(options, test.environment().getOrDefault(options, "") + log);
        }
        // A leak must leave the exit status alone, so that the status still tells whether the test has passed.
        for (String options : List.of("ASAN_OPTIONS", "LSAN_OPTIONS")) {
            variables.put(options, test.environment().getOrDefault(options, "") + log + ":exitcode=0");
        }
        List<String> script = List.of(
                "bash",
                "-c",
                SCRIPT,
                "damat",
                inside.toString(),
                limits.time().toMillis() + "e-3",
                Long.toString(Monitors.patience(limits).toSeconds()),
                monitors.health(),
                monitors.gdbServer(),
                monitors.gdb(),
                monitors.program(),
                QUESTIONS);
        return test.with(variables).behind(monitors.areAny() ? script : List.of());
    }

    /** Only the first crash counts: others may follow from it. */
    @Override
    public synchronized void heard(Line line) {
        if (line.kind() == Line.Kind.FUZZED_MESSAGE && crashes == 0) {
            message = line.bytes(0);
        } else if (line.kind() == Line.Kind.FAILED_ASSERTION) {
            asserted = true;
        } else if (line.kind() == Line.Kind.SIGNAL && !(asserted && line.number(0) == ABORT) && crashes++ == 0) {
            signal = (int) line.number(0);
        } else if (line.kind() == Line.Kind.STACK_FRAME && crashes == 1 && frames.size() < MOST_FRAMES) {
            frames.add(new Backtraces.Frame(line.text(1), line.number(0)));
        } else if (line.kind() == Line.Kind.EXCEPTION && exception.isEmpty()) {
            exception = line.text(0);
        }
    }

    @Override
    public synchronized void ended(Path folder, BoundedLog log) throws IOException {
        output = Text.printable(log.text());
        try (Stream<Path> inside = Files.list(folder)) {
            for (Path file : inside.filter(Files::isRegularFile).toList()) {
                String name = StringUtils.substringBefore(String.valueOf(file.getFileName()), ".");
                if (List.of(SANITIZER_LOG, "gdb", "health", "dead", "hung").contains(name)) {
                    files.merge(name, start(file), String::concat);
                }
            }
        }
    }

    private static String start(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Text.printable(new String(in.readNBytes(MOST_BYTES), UTF_8));
        }
    }

    /** The last that got the faults; nothing if none did. */
    public synchronized Optional<byte[]> message() {
        return Optional.ofNullable(message);
    }

    public synchronized boolean reachedTheTarget() {
        return new TargetState(files.getOrDefault("gdb", "")).wasReached();
    }

    /**
     * Looks at the clearest kinds of evidence first. {@code targetIsUsuallyThere} says whether GDB reaches the target
     * after this test when no fault is applied.
     */
    public synchronized Optional<Symptom> symptom(
            TestOutcome answer, String model, boolean targetIsUsuallyThere, Backtraces backtraces) {
        TargetState target = new TargetState(files.getOrDefault("gdb", ""));
        boolean hung = answer.result() == TestOutcome.Result.TIMEOUT || files.containsKey("hung");
        boolean dead = files.containsKey("dead") || (targetIsUsuallyThere && !target.wasReached());
        String why = files.containsKey("dead") ? "the health command failed" : "GDB cannot reach it";
        String reports = files.getOrDefault(SANITIZER_LOG, "") + output;
        return PrintedReports.sanitizer(reports)
                .or(() -> toldCrash(backtraces, model))
                .or(() -> exception.isEmpty() ? Optional.empty() : PrintedReports.exception(exception))
                .or(target::fault)
                .or(() -> Optional.of(new Symptom(
                                Symptom.Kind.DEAD_TARGET,
                                "dead target after faults in " + model + ": " + why,
                                files.getOrDefault("health", "") + target.details()))
                        .filter(symptom -> dead))
                .or(() -> Optional.of(new Symptom(
                                Symptom.Kind.HANG,
                                "hang" + target.function() + " after faults in " + model,
                                target.details()))
                        .filter(symptom -> hung))
                .or(() -> untoldCrash(answer, model))
                // A test that fails often skips its own clean-up, and what it then leaks says nothing of the program.
                .or(() -> PrintedReports.leak(reports).filter(_ -> answer.result() == TestOutcome.Result.PASSED));
    }

    private Optional<Symptom> toldCrash(Backtraces backtraces, String model) {
        List<Backtraces.Place> places = frames.stream()
                .flatMap(frame -> backtraces.places(frame).stream())
                .toList();
        // In a static program, the C library's frames are known only by their names.
        if (crashes == 0 || places.stream().anyMatch(place -> place.name().startsWith("__assert"))) {
            return Optional.empty();
        }
        List<String> own = places.stream()
                .dropWhile(Backtraces.Place::isTheSystems)
                .map(Backtraces.Place::name)
                .toList();
        String where = own.isEmpty() ? " after faults in " + model : " in " + own.getFirst();
        return Optional.of(new Symptom(
                Symptom.Kind.CRASH, SIGNALS.getOrDefault(signal, "signal " + signal) + where, String.join("\n", own)));
    }

    /**
     * The crash of a process or thread that has no probe. Only the script's status shows it, or what make or ctest
     * print.
     */
    private Optional<Symptom> untoldCrash(TestOutcome answer, String model) {
        int number = answer.signal().orElse(0);
        boolean assertion = number == ABORT && (asserted || crashes > 0);
        if (assertion || !(SIGNALS.containsKey(number) || answer.cause() == TestOutcome.Cause.MEMORY)) {
            return Optional.empty();
        }
        return Optional.of(new Symptom(
                Symptom.Kind.CRASH,
                SIGNALS.getOrDefault(number, "out of memory") + " after faults in " + model,
                number == 0 ? "was ended when it held " + answer.number() + " MB of memory" : ""));
    }
}
