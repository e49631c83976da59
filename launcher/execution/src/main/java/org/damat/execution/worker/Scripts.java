package org.damat.execution.worker;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.damat.probes.template.Templates;
import org.damat.workspace.command.Command;
import org.damat.workspace.files.Workspace;

/** How the user's scripts are called. {@code folder} is always the execution's own, as the script sees it. */
public record Scripts(
        Workspace workspace,
        Map<String, String> environment,
        String singleton,
        long seed,
        boolean preloads,
        boolean hasBefore,
        boolean hasAfter) {
    public Scripts(
            Workspace workspace, Map<String, String> environment, String singleton, long seed, boolean preloads) {
        this(
                workspace,
                new Command(List.of(), workspace.root(), environment)
                        .with(Map.of("PWD", workspace.root().toString()))
                        .environment(),
                singleton,
                seed,
                preloads,
                workspace.has(Workspace.BEFORE_TEST),
                workspace.has(Workspace.AFTER_TEST));
    }

    static final String RECORD = "record";
    static final String LIST = "test.csv";

    private static final String PREPARED = "prepared";
    private static final String BEFORE_THEN_TEST = Templates.resource(Scripts.class, "before-then-test.sh");

    Command compile(int mutant) {
        String option = Integer.toString(mutant);
        List<String> script = preloads ? List.of("-c", Preload.BUILD, Workspace.COMPILE) : List.of(Workspace.COMPILE);
        return command(
                Stream.concat(script.stream(), Stream.of(option, singleton)).toList(), Map.of("MUTATIONOPT", option));
    }

    Command test(TestRun run, Path folder) {
        return hasBefore
                ? forTest(
                        List.of("-c", BEFORE_THEN_TEST, folder.resolve(PREPARED).toString()), run, folder)
                : testAlone(run, folder);
    }

    Command testAlone(TestRun run, Path folder) {
        return forTest(List.of(Workspace.RUN_TESTS), run, folder);
    }

    boolean failedBeforeTheTest(Path folder) {
        return hasBefore && !Files.exists(folder.resolve(PREPARED));
    }

    Optional<Command> afterTest(TestRun run, Path folder) {
        return hasAfter ? Optional.of(forTest(List.of(Workspace.AFTER_TEST), run, folder)) : Optional.empty();
    }

    private Command forTest(List<String> script, TestRun run, Path folder) {
        String mutant = Integer.toString(run.expected().mutant());
        List<String> arguments = List.of(
                mutant, folder.resolve(LIST).toString(), workspace.root().toString());
        return command(
                        Stream.concat(script.stream(), arguments.stream()).toList(),
                        Map.of(
                                "DAMAT_TEST", run.test(),
                                "DAMAT_MUTANT", mutant,
                                "DAMAT_SEED", Long.toString(seed),

                                // A script that compiles again must get the same program.
                                "MUTATIONOPT", Integer.toString(run.build()),
                                // Classic's header crashes without this variable. By writing to the file, it also shows
                                // damat that the old header is still in use.
                                "FAQAS_COVERAGE_FILE",
                                        folder.resolve("classic-coverage.csv").toString()))
                .with(recordIn(folder));
    }

    static Map<String, String> recordIn(Path folder) {
        return Map.of("DAMAT_RECORD", folder.resolve(RECORD).toString());
    }

    private Command command(List<String> words, Map<String, String> variables) {
        return new Command(words, workspace.root(), environment).with(variables).behind(List.of("bash"));
    }

    /** The folder and the environment that all scripts have. */
    Command place() {
        return new Command(List.of(), workspace.root(), environment);
    }
}
