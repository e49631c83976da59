package org.damat.campaign.open;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.damat.faults.problem.Problem;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.inputs.InputFiles;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.inputs.TestCase;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/**
 * For each test, one digest of all that its verdicts depend on: what the user has declared, and every source file, build
 * description and included file that is not some test's own, since a forgotten header must not leave a stale verdict.
 */
final class DeclaredInputs {
    private static final String TEST_NAME = "{test}";

    private final Settings settings;
    private final InputFiles files;

    private DeclaredInputs(Settings settings) {
        this.settings = settings;
        this.files = new InputFiles(settings.workspace());
    }

    /** By test name. A test whose inputs are not declared, or not found, has none. */
    static Map<String, String> digests(RunOptions options, Tables tables, long seed) throws IOException {
        Settings settings = options.settings();
        boolean declared = !settings.words(Setting.PROGRAM_INPUTS).isEmpty()
                && !settings.words(Setting.TEST_INPUTS).isEmpty();
        return declared ? new DeclaredInputs(settings).digests(tables, seed, options.projectFolders()) : Map.of();
    }

    private Map<String, String> digests(Tables tables, long seed, List<Path> roots) throws IOException {
        List<Object> common = new ArrayList<>(List.of(
                Objects.toString(getClass().getPackage().getImplementationVersion()),
                seed,
                tables.probing().meaning(),
                Fingerprint.machines(settings),
                Fingerprint.scripts(settings.workspace()),
                Fingerprint.portable(settings.exports().toString(), settings.workspace())));
        Stream.of(
                        Setting.SINGLETON,
                        Setting.BUILD,
                        Setting.CONFIRM,
                        Setting.HANG_LIMIT,
                        Setting.INTERCEPT_BY,
                        Setting.TEST_HARNESS)
                .map(settings::text)
                .forEach(common::add);
        for (Setting setting : List.of(Setting.PROGRAM_INPUTS, Setting.TEST_INPUTS)) {
            for (String glob : settings.words(setting)) {
                common.add(glob.contains(TEST_NAME) && setting == Setting.TEST_INPUTS ? glob : required(glob, setting));
            }
        }

        List<String> ownGlobs = settings.words(Setting.TEST_INPUTS).stream()
                .filter(glob -> glob.contains(TEST_NAME))
                .toList();
        Map<String, Map<Path, String>> ownByTest = new HashMap<>();
        for (TestCase test : tables.listed()) {
            Map<Path, String> own = new TreeMap<>();
            for (String glob : ownGlobs) {
                own.putAll(files.matching(
                        glob.replace(TEST_NAME, InputFiles.literal(test.name())), settings.place(Setting.TEST_INPUTS)));
            }
            ownByTest.put(test.name(), own);
        }
        NavigableMap<Path, String> sources = digestUndeclared(roots);
        ownByTest.values().forEach(own -> own.keySet().forEach(sources::remove));
        common.add(sources);
        String shared = DigestUtils.sha256Hex(common.toString());
        Map<String, String> digests = new TreeMap<>();
        for (TestCase test : tables.tests()) {
            Map<Path, String> own = requireNonNull(ownByTest.get(test.name()));
            if (ownGlobs.isEmpty() || !own.isEmpty()) {
                digests.put(test.name(), DigestUtils.sha256Hex(shared + test.nominalMillis() + own));
            }
        }
        return digests;
    }

    private NavigableMap<Path, String> digestUndeclared(List<Path> roots) throws IOException {
        List<Path> projectFiles = new ArrayList<>();
        for (Path root : roots) {
            projectFiles.addAll(files.filesUnder(root));
        }
        Path root = settings.workspace().root();
        NavigableMap<Path, String> digests = new TreeMap<>();
        for (Path file : IncludedFiles.find(projectFiles, settings.workspace(), settings.environment())) {
            digests.put(root.relativize(file), OwnedFiles.digest(file));
        }
        return digests;
    }

    /** A misspelt glob would never notice a change. */
    private NavigableMap<Path, String> required(String glob, Setting setting) throws IOException {
        NavigableMap<Path, String> found = files.matching(glob, settings.place(setting));
        if (found.isEmpty()) {
            throw new Problem(
                            settings.place(setting),
                            Problem.quote(glob) + " matches no file",
                            "Correct it or remove it")
                    .refusal();
        }
        return found;
    }
}
