package org.damat.execution.process;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds and ends all that a command started, daemons that left its session included. */
public final class ProcessTree {
    /** The variable that tells which supervisor a process stems from. */
    static final String MARK = "DAMAT_EXECUTION";

    private static final int MOST_ROUNDS = 200;

    private final List<ProcessState> all;
    private final Map<Long, List<ProcessState>> byParent;
    private final Map<Long, List<ProcessState>> bySession;

    ProcessTree(List<ProcessState> processes) {
        all = processes;
        byParent = processes.stream().collect(groupingBy(ProcessState::parent));
        bySession = processes.stream().collect(groupingBy(ProcessState::session));
    }

    /** The processes of a supervisor's command: all in its session or below it, but for its own process group. */
    Set<ProcessState> below(long supervisor) {
        return withDescendants(Stream.of(bySession, byParent)
                .flatMap(index -> index.getOrDefault(supervisor, List.of()).stream())
                .filter(process -> process.group() != supervisor));
    }

    private Stream<ProcessState> marked(String mark) {
        return all.stream().filter(process -> process.hasInEnvironment(MARK + "=" + mark));
    }

    private Set<ProcessState> withDescendants(Stream<ProcessState> roots) {
        Set<ProcessState> members = new LinkedHashSet<>();
        Deque<ProcessState> next = new ArrayDeque<>(roots.toList());
        while (!next.isEmpty()) {
            ProcessState process = next.remove();
            if (members.add(process)) {
                next.addAll(byParent.getOrDefault(process.pid(), List.of()));
            }
        }
        return members;
    }

    /** Kills a supervisor's command, and what has its mark unless that is empty. Returns whether there was anything. */
    static boolean kill(long firstPid, long supervisor, String mark) {
        return killAll(
                firstPid,
                tree -> Stream.concat(
                        tree.below(supervisor).stream(), mark.isEmpty() ? Stream.empty() : tree.marked(mark)));
    }

    /** Ends what an earlier damat, killed outright, left running with a mark that starts so. */
    public static void killLeftovers(String owner) {
        killAll(0, tree -> tree.marked(owner));
    }

    /** Looks again after each round, since a process can fork between being found and being killed. */
    private static boolean killAll(long firstPid, Function<ProcessTree, Stream<ProcessState>> roots) {
        for (int round = 0; round < MOST_ROUNDS; round++) {
            ProcessTree tree = new ProcessTree(ProcessState.since(firstPid).stream()
                    .filter(ProcessState::isAlive)
                    .toList());
            Set<ProcessState> found = tree.withDescendants(roots.apply(tree));
            if (found.isEmpty()) {
                return round > 0;
            }
            found.forEach(process -> ProcessHandle.of(process.pid()).ifPresent(ProcessHandle::destroyForcibly));
            LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(100) * (round + 1));
        }
        return true;
    }
}
