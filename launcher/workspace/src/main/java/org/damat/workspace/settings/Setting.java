package org.damat.workspace.settings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Each setting, declared once: as a variable of DAMAt_configure.sh, as a flag and as help. */
public enum Setting {
    FAULT_MODEL(Stage.TABLE, "FILE", "fault_model.csv", "The fault-model table, as CSV or .xlsx."),
    TESTS_LIST(Stage.TABLE, "FILE", "tests.csv", "The list of tests: name,nominal_ms."),
    LAYOUTS(Stage.TABLE, "FILE", "", "A table of the fields of each message, so that fault models can name them."),
    TEST_HARNESS(Stage.TABLE, "NAME", "", "The harness to ask how each test is run; init --discover sets it."),
    TEST_HARNESS_PATH(
            Stage.TABLE, "PATH", "", "The build folder, project, folder of tests or program to ask it about."),
    BUFFER_TYPE(Stage.TABLE, "TYPE", "", "The C type of a buffer element."),
    PADDING(Stage.TABLE, "N", "0", "Elements to skip at the start of each buffer."),
    HEADER_DIR(Stage.TABLE, "DIR", "", "Where the program includes the header from."),
    TARGET(Stage.TABLE, "LANGUAGE", "c", "The language of the probes: c, which serves C++ and firmware too, or java."),
    INTERCEPT(Stage.TABLE, "FILE", "", "A table of functions to probe from outside, with no edit to the source."),
    INTERCEPT_BY(Stage.TABLE, "HOW", "preload", "preload for LD_PRELOAD, or wrap for the linker's --wrap."),
    FSM(Stage.TABLE, "FILE", "", "State machines to check each execution's transitions against."),
    SINGLETON(Stage.RUN, "TEXT", "TRUE", "Passed to the compile script as its second argument."),
    BUILD(Stage.RUN, "MODE", "once", "Compile once, or per-mutant."),
    SEED(Stage.RUN, "N", "0", "The seed of random draws, or random."),
    CONFIRM(Stage.RUN, "", "true", "Repeat each kill and check it against an unmutated control."),
    HANG_LIMIT(
            Stage.RUN,
            "TIME",
            "30s",
            "How long a test may take before damat calls it a hang, if its usual limit is shorter."),
    JOBS(Stage.RUN, "N", "auto", "Executions at a time, or auto."),
    MEMORY(Stage.RUN, "MB", "auto", "The memory for all executions together, or auto."),
    ISOLATION(
            Stage.RUN,
            "MODE",
            "auto",
            "auto for a sandbox where one works, sandbox to insist on one, none to run in place."),
    PROJECT_ROOT(Stage.RUN, "DIR", "", "One more folder that tests and builds may write to."),
    TESTS(Stage.RUN, "CHOICE", "", "Only these tests, by name, glob or tag: 'rdp,!slow'."),
    MUTANTS(
            Stage.RUN,
            "CHOICE",
            "",
            "Only these mutants, by id, model, class or status in the last run: '3-9,Send,!BF' or live."),
    MATRIX(Stage.RUN, "", "false", "Run every test against every mutant that it applies, and rate the tests."),
    SHUFFLE(Stage.RUN, "", "false", "Take mutants and tests in an order drawn from the seed."),
    REPEAT(Stage.RUN, "N", "1", "Make so many runs with successive seeds, and name verdicts that differ."),
    TIME_LIMIT(Stage.RUN, "TIME", "", "Stop after this long, such as 90s, 20m or 1h30m; --resume goes on."),
    PROGRAM_INPUTS(Stage.RUN, "GLOBS", "", "The files that the program is made from."),
    TEST_INPUTS(Stage.RUN, "GLOBS", "", "The files that a test is made from; {test} stands for its name."),
    REUSE(Stage.RUN, "", "true", "Keep earlier verdicts where both kinds of input are declared and unchanged."),
    ON(Stage.CLUSTER, "WHERE", "local", "local, or slurm to judge the mutants in a job array."),
    SHARDS(Stage.CLUSTER, "N", "auto", "The tasks of the job array that run at a time, or auto."),
    SBATCH_OPTIONS(Stage.CLUSTER, "WORDS", "", "Passed to sbatch: '--partition=long --cpus-per-task=8'."),
    RUNS(Stage.FUZZ, "N", "auto", "Executions to make; auto is 1000, or no end with a time limit."),
    MAX_DEGREE(Stage.FUZZ, "N", "10", "The most faults at a time."),
    MAX_LENGTH(Stage.FUZZ, "BYTES", "4096", "Change no byte beyond this, and cut the corpus's messages to it."),
    MODELS(Stage.FUZZ, "CHOICE", "", "Only these fault models, by name or glob: 'Send*,!SendAck'."),
    CORPUS(Stage.FUZZ, "DIR", "", "Messages, one a file, to put in place of the probed one."),
    HEALTH(Stage.FUZZ, "COMMAND", "", "Run after each test; if it fails, the target is dead."),
    GDB(Stage.FUZZ, "HOST:PORT", "", "A GDB server to ask after each test where the target is."),
    GDB_PROGRAM(Stage.FUZZ, "FILE", "", "The target's ELF file, for names in backtraces."),
    MIN_SCORE(Stage.GATE, "PERCENT", "", "Exit 1 if the mutation score is lower."),
    MIN_OPERATION_COVERAGE(Stage.GATE, "PERCENT", "", "Exit 1 if the mutation operation coverage is lower."),
    MIN_MODEL_COVERAGE(Stage.GATE, "PERCENT", "", "Exit 1 if the fault model coverage is lower."),
    FAIL_ON_REGRESSION(Stage.GATE, "", "false", "Exit 1 if the tests miss a mutant that the last whole run killed.");

    /** The first stage of the work that needs a setting, which decides the commands that offer it. */
    public enum Stage {
        TABLE,
        RUN,
        CLUSTER,
        FUZZ,
        GATE
    }

    private final Stage stage;
    private final String label;
    private final String standard;
    private final String help;

    Setting(Stage stage, String label, String standard, String help) {
        this.stage = stage;
        this.label = label;
        this.standard = standard;
        this.help = help;
    }

    /** Flags as a journal stores them, by name. One that this damat does not have is left out. */
    public static Map<Setting, String> byName(Map<String, String> stored) {
        return Stream.of(values())
                .filter(setting -> stored.containsKey(setting.name()))
                .collect(toMap(setting -> setting, setting -> requireNonNull(stored.get(setting.name()))));
    }

    /** Returns {@code flags} as journals and findings store them. The stored name is that of the variable, in upper case. */
    public static Map<String, String> toStored(Map<Setting, String> flags) {
        return flags.entrySet().stream().collect(toMap(flag -> flag.getKey().name(), Map.Entry::getValue));
    }

    public String variable() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String flag() {
        return "--" + variable().replace('_', '-');
    }

    public Stage stage() {
        return stage;
    }

    /** What its value is called in help; empty for a switch. */
    public String label() {
        return label;
    }

    /** The default; empty if there is none. */
    public String standard() {
        return standard;
    }

    public String help() {
        return help;
    }

    /** Whether its value is the file of a table. */
    public boolean namesATable() {
        return stage == Stage.TABLE && label.equals("FILE");
    }

    /** Whether a run must keep it to the end. What the two tables hold is compared apart from their names. */
    public boolean bearsOnVerdicts() {
        return (stage == Stage.TABLE || stage == Stage.RUN)
                && !Set.of(JOBS, MEMORY, TIME_LIMIT, FAULT_MODEL, LAYOUTS, TESTS_LIST, INTERCEPT, FSM)
                        .contains(this);
    }

    /** A classic script may have a variable called tests or mutants, which must not narrow a run. */
    boolean isOnlyAFlag() {
        return this == TESTS || this == MUTANTS;
    }
}
