package org.damat.execution.process;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.workspace.command.ProcFiles;

/** One process, as /proc/PID/stat shows it. {@code ticks} is its processor time with that of its ended children. */
record ProcessState(long pid, char state, long parent, long group, long session, long ticks, long bytes) {
    /** Up to so many ids are looked up one by one, which is quicker than listing all processes. */
    private static final int FEW = 32;

    /** The processes started after {@code first}, told by their ids, which go round. */
    static List<ProcessState> since(long first) {
        long last = lastPid();
        LongStream pids = first > 0 && last >= first && last - first <= FEW
                ? LongStream.rangeClosed(first + 1, last).filter(pid -> new File("/proc/" + pid).exists())
                : Stream.of(Objects.requireNonNullElse(new File("/proc").list(), new String[0]))
                        .filter(StringUtils::isNumeric)
                        .mapToLong(Long::parseLong)
                        .filter(pid -> last < first || pid > first);
        return pids.mapToObj(ProcessState::read).flatMap(Optional::stream).toList();
    }

    /** Of a process that has just started one. */
    static Optional<Long> childOf(long parent) {
        return since(parent).stream()
                .filter(process -> process.parent == parent)
                .map(ProcessState::pid)
                .findFirst();
    }

    /** The id that was given out last; 0 if the kernel does not tell. */
    static long lastPid() {
        return NumberUtils.toLong(
                ProcFiles.read(Path.of("/proc/sys/kernel/ns_last_pid")).strip());
    }

    private static Optional<ProcessState> read(long pid) {
        // The program's name, in parentheses, may hold anything. Fields are counted from its end.
        String stat = ProcFiles.read(Path.of("/proc/" + pid + "/stat"));
        String[] fields = StringUtils.split(stat.substring(stat.lastIndexOf(')') + 1), " ", 37);
        // A thread has an id too, and is told by its exit signal.
        if (fields.length < 37 || fields[35].equals("-1")) {
            return Optional.empty();
        }
        long ticks = IntStream.rangeClosed(11, 14)
                .mapToLong(at -> Long.parseLong(fields[at]))
                .sum();
        return Optional.of(new ProcessState(
                pid,
                fields[0].charAt(0),
                Long.parseLong(fields[1]),
                Long.parseLong(fields[2]),
                Long.parseLong(fields[3]),
                ticks,
                Long.parseLong(fields[21]) * Machine.PAGE_BYTES));
    }

    /** {@code state} is only that of the main thread. */
    boolean hasRunnableThread() {
        String[] threads = Objects.requireNonNullElse(new File("/proc/" + pid + "/task").list(), new String[0]);
        return threads.length > 1
                && Stream.of(threads)
                        .map(thread -> ProcFiles.read(Path.of("/proc/" + pid + "/task/" + thread + "/stat")))
                        .anyMatch(stat -> stat.startsWith(") R", stat.lastIndexOf(')')));
    }

    boolean isAlive() {
        return state != 'Z' && state != 'X';
    }

    boolean hasInEnvironment(String text) {
        return ProcFiles.read(Path.of("/proc/" + pid + "/environ")).contains(text);
    }
}
