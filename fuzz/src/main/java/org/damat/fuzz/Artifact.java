package org.damat.fuzz;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.damat.campaign.open.RunOptions;
import org.damat.engine.journal.JournalJson;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.fuzz.plan.Plan;
import org.damat.workspace.command.Shell;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import org.damat.workspace.settings.Setting;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationFeature;

/**
 * One finding as it is saved: all that a replay needs, and what it does in words.
 *
 * @param seed that of the campaign which found it
 * @param flags the settings that the campaign was given as flags
 */
public record Artifact(
        @JsonProperty("format") int format,
        @JsonProperty("cause") String cause,
        @JsonProperty("seed") long seed,
        @JsonProperty("plan") Plan plan,
        @JsonProperty("faults") List<String> faults,
        @JsonProperty("confirmed") boolean confirmed,
        @JsonProperty("flags") Map<String, String> flags) {
    public static final String FILE = "finding.json";

    private static final Set<Setting> SAFE_SETTINGS = Set.of(
            Setting.SEED, Setting.BUFFER_TYPE, Setting.PADDING, Setting.TARGET, Setting.INTERCEPT_BY, Setting.MEMORY);

    /** These steer only the search. */
    private static final Set<Setting> SEARCH_SETTINGS = Set.of(
            Setting.RUNS,
            Setting.MAX_DEGREE,
            Setting.MAX_LENGTH,
            Setting.MODELS,
            Setting.CORPUS,
            Setting.TIME_LIMIT,
            Setting.TESTS,
            Setting.JOBS);

    private static final int FORMAT = 1;
    private static final int LONGEST_NAME = 60;
    private static final ObjectMapper JSON = JournalJson.mapper()
            .rebuild()
            .enable(SerializationFeature.INDENT_OUTPUT)
            .build();

    public static Artifact of(Fuzzer.Found found, FaultTable table, RunOptions run) {
        Attempt attempt = found.attempt();
        Plan plan = attempt.plan();
        int length = attempt.message().orElseThrow().length() / 2 - Plan.padding(table, plan.modelIn(table));
        List<String> faults = Stream.concat(
                        Stream.ofNullable(plan.supplied()).map(hex -> "a message of the corpus takes its place"),
                        plan.faults().stream().map(fault -> fault.inWords(table, length)))
                .toList();
        return new Artifact(
                FORMAT,
                attempt.cause().orElseThrow(),
                run.rules().seed(),
                plan,
                faults,
                found.confirmed(),
                Setting.toStored(run.settings().flags()));
    }

    /**
     * Returns the flags for a replay: {@code given}, and those of the campaign that can neither run a command nor lead out of
     * the workspace. A finding may come from anyone.
     */
    public Map<Setting, String> getReplayFlags(Map<Setting, String> given) {
        Map<Setting, String> safe = new EnumMap<>(Setting.class);
        Setting.byName(flags).forEach((setting, value) -> {
            boolean isOwnTable = setting.namesATable() && !value.contains("/");
            if (isOwnTable || SAFE_SETTINGS.contains(setting)) {
                safe.put(setting, value);
            }
        });
        safe.putAll(given);
        return safe;
    }

    /** Returns as shell text the campaign's flags that a replay must be given, except those that meet {@code isGiven}. */
    public String formatMissingFlags(BiPredicate<Setting, String> isGiven) {
        Set<Setting> safe = getReplayFlags(Map.of()).keySet();
        return new TreeMap<>(Setting.byName(flags))
                .entrySet().stream()
                        .filter(flag -> !safe.contains(flag.getKey()) && !SEARCH_SETTINGS.contains(flag.getKey()))
                        .filter(flag -> !isGiven.test(flag.getKey(), flag.getValue()))
                        .map(flag -> " " + flag.getKey().flag() + " " + Shell.word(flag.getValue()))
                        .collect(joining());
    }

    /** A cause has one entry, however often it is found. Returns its folder. */
    public Path save(Attempt attempt, WorkspaceLock lock) throws IOException {
        String words = StringUtils.left(cause.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-"), LONGEST_NAME);
        Path folder = lock.workspace()
                .area(Workspace.Area.ARTIFACTS)
                .resolve(StringUtils.strip(words, "-") + "-"
                        + DigestUtils.sha256Hex(cause).substring(0, 6));
        lock.files()
                .write(
                        folder.resolve("message.bin"),
                        out -> out.write(
                                HexFormat.of().parseHex(attempt.message().orElseThrow())));
        lock.files()
                .write(
                        folder.resolve("log.txt"),
                        attempt.log() + "\n" + cause + "\n"
                                + attempt.symptom().orElseThrow().details() + "\n");
        lock.files().write(folder.resolve(FILE), JSON.writeValueAsString(this) + "\n");
        return folder;
    }

    /** {@code path} is an entry's folder, or a file in it. */
    public static Artifact read(Path path) {
        Path file = Files.isDirectory(path) ? path.resolve(FILE) : path.resolveSibling(FILE);
        try {
            Artifact artifact = JSON.readValue(file.toFile(), Artifact.class);
            if (artifact != null && artifact.format == FORMAT && artifact.plan.isSound()) {
                return artifact;
            }
        } catch (JacksonException unreadable) {
            // It gets the same answer as one of another format.
        }
        throw new Problem(
                        path.toString(), "is no finding that this damat can read", "Name a folder in results/artifacts")
                .refusal();
    }
}
