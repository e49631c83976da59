package org.damat.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.opencsv.CSVReaderHeaderAware;
import com.opencsv.exceptions.CsvValidationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.damat.engine.history.History;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Journal;
import org.damat.engine.result.RunResult;
import org.damat.faults.model.Column;
import org.damat.reports.Reports;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.damat.workspace.files.Workspace;

/**
 * A workspace around subject.c, driven through damat's commands. Its test script starts with {@code send}, which
 * passes 10 20 30 40 or its own arguments through the probe into $a $b $c $d.
 */
final class Project {
    static final Path HOME = Path.of("..").toAbsolutePath().normalize();
    static final String COMPILE = "gcc -DMUTATIONOPT=\"$1\" subject.c -o subject";
    static final String SHIFT_A = "M,0,1,INT,SS,,,,1,,";
    static final String SHIFT_B = "M,1,1,INT,SS,,,,1,,";
    static final String SHIFT_C = "M,2,1,INT,SS,,,,1,,";

    /** Kills SHIFT_A alone. */
    static final String CHECK_A = "send; [[ $a == 10 ]]";

    private static final String SEND = "send() { read -r a b c d < <(./subject \"$@\"); }\n";

    final Path root;
    private final Map<String, String> variables = new HashMap<>();

    private Project(Path root) {
        this.root = root;
    }

    static Project at(Path root) {
        return new Project(root);
    }

    static Project in(Path root) {
        return at(root).resource("subject.c")
                .configure("")
                .compile(COMPILE)
                .rows(SHIFT_A, SHIFT_B)
                .tests("only,10")
                .script(CHECK_A);
    }

    /** A copy of the files that git would keep of one of our own folders. */
    static Project copyOf(String folder, Path root) {
        String leftOut = "--exclude=results --exclude=.damat --exclude=build --exclude='FAQAS_*'"
                + " --exclude=program --exclude=DamatProbes.java";
        Program.shell(
                        HOME.resolve(folder),
                        "mkdir -p '" + root + "' && tar c " + leftOut + " . | tar x -C '" + root + "'")
                .ok();
        return at(root);
    }

    static void needSandbox() {
        Needs.that(
                "bubblewrap can make overlays",
                "bwrap --unshare-all --ro-bind / / --overlay-src /etc --tmp-overlay /etc true");
    }

    Project rows(String... rows) {
        return write("fault_model.csv", String.join(",", Column.TITLES) + "\n" + String.join("\n", rows));
    }

    Project tests(String... lines) {
        return write("tests.csv", String.join("\n", lines));
    }

    Project configure(String lines) {
        return write(Workspace.CONFIGURE, "buffer_type=int; hang_limit=2s\n" + lines);
    }

    Project compile(String script) {
        return write(Workspace.COMPILE, script);
    }

    Project script(String script) {
        return write(Workspace.RUN_TESTS, SEND + script);
    }

    Project resource(String name) {
        return write(name, at(HOME).read("cli/src/test/resources/" + name));
    }

    Project variable(String name, String value) {
        variables.put(name, value);
        return this;
    }

    /** Puts a script of that name first on the PATH. */
    Project standIn(String program, String script) {
        write("bin/" + program, "#!/bin/bash\n" + script).shell("chmod +x bin/" + program);
        return variable("PATH", root.resolve("bin") + ":" + System.getenv("PATH"));
    }

    Project write(String name, String text) {
        try {
            Files.createDirectories(root.resolve(name).getParent());
            Files.writeString(root.resolve(name), text + "\n");
            return this;
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    String read(String name) {
        try {
            return new String(Files.readAllBytes(root.resolve(name)), UTF_8);
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    /** Runs a command that must succeed, with damat's script in $damat. */
    String shell(String script) {
        return Program.start(
                        root,
                        variables,
                        List.of("env", "--default-signal", "damat=" + HOME.resolve("damat"), "bash", "-c", script))
                .end()
                .ok();
    }

    Program start(String... words) {
        return Program.start(
                root,
                variables,
                // A build that runs in the background ignores Ctrl-C, and would hand that on.
                Stream.concat(
                                Stream.of(
                                        "env",
                                        "--default-signal",
                                        HOME.resolve("damat").toString()),
                                Stream.of(words))
                        .toList());
    }

    Program.Ended damat(String... words) {
        return start(words).end();
    }

    /** A command on this workspace. */
    Program.Ended command(String name, String... flags) {
        return quickly(Stream.of(Stream.of(name.split(" ")), Stream.of(root.toString()), Stream.of(flags))
                .flatMap(words -> words)
                .toList());
    }

    Program.Ended importing(String file, String... flags) {
        return quickly(
                Stream.concat(Stream.of("import", root.resolve(file).toString(), root.toString()), Stream.of(flags))
                        .toList());
    }

    /** Makes the workspace "damat" in this folder, for the tests at that path. */
    Program.Ended discover(String path) {
        return quickly(List.of(
                "init",
                root.resolve("damat").toString(),
                "--discover",
                root.resolve(path).toString()));
    }

    /** The command gets a process of its own only if it needs variables; see {@link KeptJvm}. */
    private Program.Ended quickly(List<String> words) {
        return variables.isEmpty() ? Uncheck.apply(KeptJvm::execute, words) : damat(words.toArray(String[]::new));
    }

    Program.Ended run(String... flags) {
        return command("run", flags);
    }

    /** The statuses of a run that must finish. */
    List<String> judged(String... flags) {
        run(flags).ok();
        return column("Status");
    }

    List<String> column(String title) {
        try (CSVReaderHeaderAware rows =
                new CSVReaderHeaderAware(Files.newBufferedReader(root.resolve("results/" + Reports.DETAILS)))) {
            List<String> cells = new ArrayList<>();
            for (Map<String, String> row = rows.readMap(); row != null; row = rows.readMap()) {
                cells.add(row.get(title));
            }
            return cells;
        } catch (IOException | CsvValidationException failed) {
            throw new AssertionError(failed);
        }
    }

    RunResult result() throws IOException {
        return History.latest(Workspace.at(root).runs());
    }

    /** Every execution in the last run's journal. */
    List<Execution> executions() throws IOException {
        List<Entry> entries = new ArrayList<>();
        Journal.readAfterStart(History.last(Workspace.at(root).runs()).journal(), _ -> true, entries::add);
        return entries.stream()
                .filter(Execution.class::isInstance)
                .map(Execution.class::cast)
                .toList();
    }

    void await(String condition) {
        shell("for _ in $(seq 3000); do " + condition + " && exit; sleep 0.02; done; exit 1");
    }
}
