package org.damat.workspace.harness;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.workspace.command.Shell;

/**
 * A program to start from a shell.
 *
 * @param preparations shell commands that change its environment
 * @param timeout the harness's time limit; zero if it has none
 */
record ShellCall(Path folder, List<String> preparations, List<String> words, Duration timeout) {
    private static final Pattern SHELL_NAME = Pattern.compile("[A-Za-z_]\\w*");

    ShellCall(Path folder, List<String> words) {
        this(folder, List.of(), words, Duration.ZERO);
    }

    /** The library that intercepts calls is in LD_PRELOAD, so a test's value is added to that variable. */
    ShellCall with(String name, String value) {
        if (!isShellName(name)) {
            return new ShellCall(folder, preparations, behind(List.of("env", name + "=" + value)), timeout);
        }
        return after(
                "export " + name + "=" + (name.equals("LD_PRELOAD") ? "\"$LD_PRELOAD \"" : "") + Shell.word(value));
    }

    ShellCall after(String preparation) {
        return new ShellCall(
                folder,
                Stream.concat(preparations.stream(), Stream.of(preparation)).toList(),
                words,
                timeout);
    }

    ShellCall limitedTo(double seconds) {
        return new ShellCall(
                folder, preparations, words, Duration.ofMillis((long) Math.ceil(Math.max(0, seconds) * 1000)));
    }

    static boolean isShellName(String name) {
        return SHELL_NAME.matcher(name).matches();
    }

    private List<String> behind(List<String> wrapper) {
        return Stream.concat(wrapper.stream(), words.stream()).toList();
    }

    /** Replaces the shell with the program. */
    String exec() {
        return exec(words);
    }

    private String exec(List<String> all) {
        return "cd " + Shell.word(folder.toString()) + " || exit\n"
                + preparations.stream().map(line -> line + "\n").collect(joining())
                + "exec " + all.stream().map(Shell::word).collect(joining(" ")) + "\n";
    }

    /** Defines a shell function. It pays for the timeout program only if that would end the test before damat does. */
    String function(String name, Duration ourLimit) {
        boolean limited = !timeout.isZero() && timeout.compareTo(ourLimit) <= 0;
        List<String> limit = List.of("timeout", "--kill-after=5", Double.toString(timeout.toMillis() / 1000.0));
        // If the program crashes, bash prints all these commands. Only its own message is thrown away.
        return name + "() { (\nexec 2>&9 9>&-\n" + exec(limited ? behind(limit) : words) + ") } 9>&2 2>/dev/null\n";
    }

    String function(String name) {
        return function(name, timeout);
    }
}
