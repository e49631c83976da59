package org.damat.workspace.settings;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.workspace.command.Command;
import org.damat.workspace.files.Workspace;

/**
 * The settings in force: flags over DAMAt_configure.sh over defaults. Each reader refuses a value of the wrong form.
 */
public final class Settings {
    private static final Set<String> YES = Set.of("true", "yes", "on", "1");
    private static final Set<String> NO = Set.of("false", "no", "off", "0");

    private final Workspace workspace;
    private final Map<Setting, String> flags;
    private final Configuration file;

    private Settings(Workspace workspace, Map<Setting, String> flags, Configuration file) {
        this.workspace = workspace;
        this.flags = flags;
        this.file = file;
    }

    public static Settings load(Workspace workspace, Map<Setting, String> flags) throws IOException {
        boolean everRun = Files.exists(workspace.runs());
        if (!workspace.has(Workspace.CONFIGURE) && flags.isEmpty() && !everRun) {
            throw new Problem(
                            workspace.root().toString(),
                            "there is no " + Workspace.CONFIGURE + " here",
                            "Name a workspace, or make one with damat init")
                    .refusal();
        }
        Configuration file = Configuration.source(workspace);
        Misspellings.refuseAny(file, workspace);
        return new Settings(workspace, flags, file);
    }

    public Workspace workspace() {
        return workspace;
    }

    public Map<Setting, String> flags() {
        return flags;
    }

    /** These settings, as if that flag had been given too. */
    public Settings withFlag(Setting setting, String value) {
        Map<Setting, String> all = new EnumMap<>(Setting.class);
        all.putAll(flags);
        all.put(setting, value);
        return new Settings(workspace, all, file);
    }

    /** The environment of the user's scripts. */
    public Map<String, String> environment() {
        return file.environment();
    }

    public String text(Setting setting) {
        return flags.getOrDefault(setting, file.values().getOrDefault(setting, setting.standard()));
    }

    /** What the settings file exports that the caller's environment does not have the same way. */
    public SortedMap<String, String> exports() {
        SortedMap<String, String> exports = new TreeMap<>(environment());
        exports.entrySet().removeAll(Command.callerEnvironment().entrySet());
        return exports;
    }

    /** The words of a string, or the elements of an array. */
    public List<String> words(Setting setting) {
        return List.of(StringUtils.split(text(setting), text(setting).contains("\n") ? "\n" : null));
    }

    /** A number alone is seconds. */
    public Optional<Duration> duration(Setting setting) {
        String value = StringUtils.deleteWhitespace(text(setting))
                .toUpperCase(Locale.ROOT)
                .replace("MIN", "M");
        try {
            return Optional.of(value)
                    .filter(given -> !given.isEmpty())
                    .map(given -> Duration.parse("PT" + given + (given.matches(".*\\d") ? "S" : "")));
        } catch (DateTimeParseException malformed) {
            throw refusal(setting, "Write a time such as 90s, 20m or 1h30m");
        }
    }

    public boolean is(Setting setting, String word) {
        return text(setting).equalsIgnoreCase(word);
    }

    public boolean isOn(Setting setting) {
        String value = text(setting).toLowerCase(Locale.ROOT);
        if (!YES.contains(value) && !NO.contains(value)) {
            throw refusal(setting, "Write true or false");
        }
        return YES.contains(value);
    }

    /** Whether the setting is this word, its only value besides the default. */
    public boolean isChangedTo(Setting setting, String word) {
        if (!is(setting, word) && !is(setting, setting.standard())) {
            throw refusal(setting, "Write " + setting.standard() + " or " + word);
        }
        return is(setting, word);
    }

    /** {@code words} are what else the setting may be. */
    public long whole(Setting setting, long least, long greatest, String... words) {
        String value = text(setting);
        if (StringUtils.isNumeric(value) && value.length() < 20 && new BigInteger(value).bitLength() < Long.SIZE) {
            long number = Long.parseLong(value);
            if (number >= least && number <= greatest) {
                return number;
            }
        }
        throw refusal(
                setting,
                "Write a whole number from " + least + " to " + greatest
                        + Stream.of(words).map(word -> ", or " + word).collect(joining()));
    }

    /** A number from {@code least} to {@code greatest}, or nothing for auto. */
    public OptionalInt wholeOrAuto(Setting setting, int least, int greatest) {
        return is(setting, "auto")
                ? OptionalInt.empty()
                : OptionalInt.of((int) whole(setting, least, greatest, "auto"));
    }

    /** A path in the file starts at the workspace; one in a flag starts at the current folder, if it is there. */
    public Path path(Setting setting) {
        Path typed = Path.of(text(setting));
        boolean fromHere = flags.containsKey(setting) && Files.exists(typed);
        return (fromHere ? typed.toAbsolutePath() : workspace.root().resolve(typed)).normalize();
    }

    public Optional<Path> folder(Setting setting) {
        if (text(setting).isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(path(setting).resolve(".").toRealPath())
                    .filter(Files::isDirectory)
                    .or(() -> {
                        throw refusal(setting, "Name a folder, not a file");
                    });
        } catch (IOException missing) {
            throw refusal(setting, "Name a folder that exists; there is none at " + path(setting));
        }
    }

    public String place(Setting setting) {
        return flags.containsKey(setting) ? setting.flag() : Workspace.CONFIGURE + ", " + setting.variable();
    }

    public BadInputException refusal(Setting setting, String fix) {
        return new Problem(place(setting), Problem.quote(text(setting)) + " is not allowed", fix).refusal();
    }
}
