package org.damat.workspace.inputs;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.damat.faults.layout.Layouts;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.Choice;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.damat.faults.wording.Text;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** The tables of a workspace, validated. {@code tests} are those of {@code listed} that are to be run. */
public record Tables(FaultTable faults, Probing probing, List<TestCase> tests, List<TestCase> listed) {
    /** Reads all, so that the problems of all are listed at once. */
    public static Tables read(Settings settings) {
        Problems problems = new Problems();
        Optional<FaultTable> faults = problems.attempt(() -> readFaults(settings));
        Optional<Probing> probing = faults.flatMap(table -> problems.attempt(() -> Probing.read(settings, table)));
        Optional<List<TestCase>> tests = problems.attempt(() -> readTests(settings));
        problems.refuseIfAny();
        return new Tables(faults.orElseThrow(), probing.orElseThrow(), tests.orElseThrow(), tests.orElseThrow());
    }

    /** With only the tests that the settings choose. Mutants keep their ids, so their choice is only checked here. */
    public Tables chosenBy(Settings settings) {
        Choice.mutantIds(settings.text(Setting.MUTANTS), faults);
        return new Tables(faults, probing, chosenTests(settings.text(Setting.TESTS), tests), listed);
    }

    /** By name, glob or tag. */
    private static List<TestCase> chosenTests(String choice, List<TestCase> all) {
        // A name may itself hold commas, stars or a leading "!".
        List<TestCase> named = all.stream()
                .filter(test -> test.name().equals(choice) && choice.matches(".*[,!*?].*"))
                .toList();
        return !named.isEmpty()
                ? named
                : Choice.choose(Setting.TESTS.flag(), choice, all, "a test's name or tag", term -> {
                    Predicate<String> matches = Choice.glob(term);
                    return test ->
                            matches.test(test.name()) || test.tags().stream().anyMatch(matches);
                });
    }

    /** {@code where} is what names it. */
    public TestCase named(String name, String where) {
        return tests.stream()
                .filter(test -> test.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Problem(
                                where,
                                Problem.quote(name) + " is not on the list of tests",
                                "Name one of "
                                        + Text.some(
                                                tests.stream()
                                                        .map(TestCase::name)
                                                        .toList(),
                                                10))
                        .refusal());
    }

    public static FaultTable readFaults(Settings settings) {
        Setting setting = Setting.FAULT_MODEL;
        return FaultTableReader.read(
                FaultTableReader.open(settings.path(setting), setting.variable()),
                layout(settings),
                readLayouts(settings));
    }

    public static Optional<Layouts> readLayouts(Settings settings) {
        Setting setting = Setting.LAYOUTS;
        return settings.text(setting).isEmpty()
                ? Optional.empty()
                : Optional.of(LayoutsReader.read(LayoutsReader.open(settings.path(setting), setting.variable())));
    }

    public static BufferLayout layout(Settings settings) {
        int padding = (int) settings.whole(Setting.PADDING, 0, BufferLayout.MAX_INDEX);
        String type = settings.text(Setting.BUFFER_TYPE);
        boolean javaBytes = Probing.isJava(settings) && List.of("", "byte").contains(type);
        return BufferLayout.of(javaBytes ? "uint8_t" : type, padding, settings.place(Setting.BUFFER_TYPE));
    }

    private static List<TestCase> readTests(Settings settings) {
        return TestListReader.read(testList(settings));
    }

    public static TableFile testList(Settings settings) {
        return TableFile.read(settings.path(Setting.TESTS_LIST), Setting.TESTS_LIST.variable());
    }
}
