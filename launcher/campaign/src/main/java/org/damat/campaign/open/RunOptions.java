package org.damat.campaign.open;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.damat.engine.journal.Started;
import org.damat.execution.sandbox.PrivateFolders;
import org.damat.faults.problem.Problems;
import org.damat.workspace.discover.TestSource;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.Probing;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** The settings of a run, validated. */
public record RunOptions(
        Settings settings,
        Started.Rules rules,
        Started.Scope scope,
        Placement placement,
        Optional<Duration> timeLimit,
        Supplier<Oracle> oracles) {
    private static final int MOST_JOBS = 1024;
    private static final int MOST_REPEATS = 100;

    /** The values of the setting isolation. */
    public enum Isolation {
        AUTO,
        SANDBOX,
        NONE
    }

    /**
     * Where tests run.
     *
     * @param jobs nothing for auto
     */
    public record Placement(
            OptionalInt jobs,
            long mostBytes,
            Isolation isolation,
            Optional<Path> headerDir,
            Optional<Path> projectRoot) {}

    /** A refused setting is replaced by its default here, so that the other settings are still checked. */
    public static RunOptions of(Settings settings) {
        Problems problems = new Problems();
        Predicate<Setting> on =
                setting -> problems.attempt(() -> settings.isOn(setting)).orElse(false);
        long seed = problems.attempt(() -> seed(settings)).orElse(0L);
        boolean perMutant = problems.attempt(() -> settings.isChangedTo(Setting.BUILD, "per-mutant"))
                .orElse(false);
        Started.Rules rules = new Started.Rules(
                seed,
                perMutant,
                on.test(Setting.CONFIRM),
                on.test(Setting.MATRIX),
                on.test(Setting.SHUFFLE),
                problems.attempt(() -> hangMillis(settings)).orElse(0L));
        long repeats = problems.attempt(() -> settings.whole(Setting.REPEAT, 1, MOST_REPEATS))
                .orElse(1L);
        Started.Scope scope =
                new Started.Scope(settings.text(Setting.TESTS), settings.text(Setting.MUTANTS), 1, (int) repeats);
        Placement placement = new Placement(
                problems.attempt(() -> settings.wholeOrAuto(Setting.JOBS, 1, MOST_JOBS))
                        .orElse(OptionalInt.empty()),
                problems.attempt(() -> mostBytes(settings)).orElse(0L),
                problems.attempt(() -> isolation(settings)).orElse(Isolation.AUTO),
                problems.attempt(() -> settings.folder(Setting.HEADER_DIR)).orElse(Optional.empty()),
                problems.attempt(() -> settings.folder(Setting.PROJECT_ROOT)).orElse(Optional.empty()));
        Optional<Duration> timeLimit =
                problems.attempt(() -> settings.duration(Setting.TIME_LIMIT)).orElse(Optional.empty());
        problems.check(() -> settings.isOn(Setting.REUSE));
        problems.check(() -> TestSource.of(settings));
        Workspace workspace = settings.workspace();
        for (String script : Workspace.SCRIPTS) {
            boolean required = script.equals(Workspace.RUN_TESTS)
                    || (script.equals(Workspace.COMPILE) && !Probing.preloads(settings));
            if (required || workspace.has(script)) {
                problems.check(() -> workspace.requireScript(workspace.root().resolve(script)));
            }
        }
        problems.refuseIfAny();
        return new RunOptions(settings, rules, scope, placement, timeLimit, () -> Oracle.NONE);
    }

    private static Isolation isolation(Settings settings) {
        return Stream.of(Isolation.values())
                .filter(each -> settings.is(Setting.ISOLATION, each.name()))
                .findFirst()
                .orElseThrow(() -> settings.refusal(Setting.ISOLATION, "Write auto, sandbox or none"));
    }

    private static long hangMillis(Settings settings) {
        return settings.duration(Setting.HANG_LIMIT)
                .filter(time -> !time.isNegative() && time.toDays() < 365)
                .orElseThrow(() ->
                        settings.refusal(Setting.HANG_LIMIT, "Write a time such as 30s or 5m, of less than a year"))
                .toMillis();
    }

    private static long seed(Settings settings) {
        return settings.is(Setting.SEED, "random")
                ? ThreadLocalRandom.current().nextLong(1_000_000_000)
                : settings.whole(Setting.SEED, 0, Long.MAX_VALUE - MOST_REPEATS, "random");
    }

    private static long mostBytes(Settings settings) {
        OptionalInt megabytes = settings.wholeOrAuto(Setting.MEMORY, 1, Integer.MAX_VALUE);
        return megabytes.isPresent() ? (long) megabytes.getAsInt() << 20 : Long.MAX_VALUE;
    }

    /** The options of the run that follows that one in a series with successive seeds, if one does. */
    public Optional<RunOptions> after(Started run) {
        Started.Scope place = run.scope();
        Started.Rules nextSeed = withSeed(run.rules().seed() + 1).rules;
        Started.Scope nextRound = new Started.Scope(place.tests(), place.mutants(), place.round() + 1, place.rounds());
        return Optional.of(new RunOptions(settings, nextSeed, nextRound, placement, timeLimit, oracles))
                .filter(next -> place.round() < place.rounds());
    }

    /** With the seed of a baseline that was handed over. */
    public RunOptions withSeed(long seed) {
        return with(seed, oracles);
    }

    /** For a baseline that no mutant of the table runs on. It has one build, and needs no samples. */
    public RunOptions withoutMutants() {
        Started.Rules plain =
                new Started.Rules(rules.seed(), false, false, rules.matrix(), rules.shuffle(), rules.hangMillis());
        return new RunOptions(settings, plain, scope, placement, timeLimit, oracles);
    }

    /** Each execution gets a new oracle. */
    public RunOptions observedBy(Supplier<Oracle> others) {
        return with(rules.seed(), others);
    }

    private RunOptions with(long seed, Supplier<Oracle> others) {
        return new RunOptions(
                settings,
                new Started.Rules(
                        seed, rules.perMutant(), rules.confirm(), rules.matrix(), rules.shuffle(), rules.hangMillis()),
                scope,
                placement,
                timeLimit,
                others);
    }

    /** The project's folders, as far as the settings name them. */
    public List<Path> namedFolders() {
        return Stream.of(Optional.of(workspace().root()), placement.headerDir(), placement.projectRoot())
                .flatMap(Optional::stream)
                .toList();
    }

    /** The same, with the git work trees around them. */
    public List<Path> projectFolders() {
        return PrivateFolders.of(namedFolders(), Map.of()).roots();
    }

    public Workspace workspace() {
        return settings.workspace();
    }
}
