package org.damat.workspace.harness;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.damat.workspace.command.Shell;

/**
 * One test as its harness describes it.
 *
 * @param commands gives the shell commands that run it and exit with one of damat's statuses. Its argument is damat's own
 *     time limit, which makes any longer limit of the harness unnecessary.
 */
public record HarnessTest(String name, List<String> tags, Sharing sharing, Function<Duration, String> commands) {
    /**
     * What a test must not share with other tests.
     *
     * @param runsAlone whether no other test may run at the same time
     * @param resources the names of things that only one test may use at a time
     */
    public record Sharing(boolean runsAlone, Set<String> resources) {
        public static final Sharing ANY = new Sharing(false, Set.of());
    }

    HarnessTest(String name, List<String> tags, String commands) {
        this(name, tags, Sharing.ANY, _ -> commands);
    }

    /** Stands for a test that cannot be run. It prints the reason and fails. */
    public static HarnessTest unavailable(String name, String reason) {
        return new HarnessTest(name, List.of(), "printf '%s\\n' " + Shell.word(reason) + "\nexit 2\n");
    }
}
