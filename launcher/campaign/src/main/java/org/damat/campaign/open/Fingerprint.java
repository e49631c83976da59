package org.damat.campaign.open;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.Provenance;
import org.damat.engine.journal.Started;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** All that must stay the same for a run to be resumed, each part under the name that a refusal gives it. */
public final class Fingerprint {
    private static final String TABLE = "the fault model";
    private static final String INPUTS = "what the tests depend on";

    /** Only reuse compares this part. Shards and resumed runs may differ in it. */
    static final String CONDITIONS = "the environment";

    /** The variables that identify a terminal, a login or a CI job. They change with every run, and affect no build or test. */
    private static final Pattern SESSION_VARIABLE =
            Pattern.compile("_|SHLVL|(OLD)?PWD|(COLOR)?TERM\\w*|COLUMNS|LINES|NO_COLOR|LS_COLORS|PS\\d"
                    + "|HOSTNAME|WINDOWID|STY|DISPLAY|XAUTHORITY|GPG_TTY"
                    + "|INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_PID|DAMAT_JAVA_OPTIONS"
                    + "|BUILD_(ID|NUMBER|TAG|URL|DISPLAY_NAME)|(SSH|TMUX|XDG_SESSION|DBUS|GNOME|KONSOLE|KITTY|VSCODE|WT|WSL"
                    + "|GITHUB|RUNNER|ACTIONS|CI|GITLAB|JENKINS|HUDSON|SLURM)(_\\w*)?");

    /**
     * The parts that shards need not share: they depend on the machine, or their effect is compared in another part.
     */
    private static final List<String> LOCAL = Stream.of(
                    Setting.HEADER_DIR,
                    Setting.PROJECT_ROOT,
                    Setting.ISOLATION,
                    Setting.SEED,
                    Setting.REUSE,
                    Setting.SHUFFLE)
            .map(Fingerprint::name)
            .toList();

    private Fingerprint() {}

    static Map<String, String> of(Settings settings, Tables tables, Map<String, String> inputs) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>(scripts(settings.workspace()));
        parts.put(TABLE, Long.toHexString(tables.faults().hash()));
        String interceptions = tables.probing().meaning();
        parts.put(Started.INTERCEPTED, interceptions.isEmpty() ? "" : DigestUtils.sha256Hex(interceptions));
        parts.put("the state machines", machines(settings));
        parts.put("the list of tests", DigestUtils.sha256Hex(tables.tests().toString()));
        parts.put(INPUTS, DigestUtils.sha256Hex(inputs.toString()));
        parts.put(CONDITIONS, digestConditions(settings));
        for (Setting setting : Setting.values()) {
            if (setting.bearsOnVerdicts()) {
                parts.put(name(setting), portable(settings.text(setting), settings.workspace()));
            }
        }
        return parts;
    }

    /** Returns a digest of the environment of the scripts, and of the settings that may differ within one run. */
    static String digestConditions(Settings settings) {
        Map<String, String> variables = new TreeMap<>(settings.environment());
        variables.keySet().removeIf(SESSION_VARIABLE.asMatchPredicate());
        List<String> values = Stream.of(
                        Setting.MEMORY,
                        Setting.ISOLATION,
                        Setting.HEADER_DIR,
                        Setting.PROJECT_ROOT,
                        Setting.TEST_HARNESS_PATH)
                .map(settings::text)
                .toList();
        return DigestUtils.sha256Hex(portable(variables + "\n" + values, settings.workspace()));
    }

    static Map<String, String> scripts(Workspace workspace) throws IOException {
        Map<String, String> digests = new LinkedHashMap<>();
        for (String script : Workspace.SCRIPTS) {
            digests.put(
                    script,
                    workspace.has(script) ? OwnedFiles.digest(workspace.root().resolve(script)) : "");
        }
        return digests;
    }

    static List<String> changes(Map<String, String> before, Map<String, String> now) {
        return now.keySet().stream()
                .filter(part -> !part.equals(CONDITIONS) && !Objects.equals(now.get(part), before.get(part)))
                .toList();
    }

    static String name(Setting setting) {
        return Started.SETTING + setting.variable();
    }

    /** The differences that keep two runs from being shards of the same run. They may come from different machines. */
    public static List<String> differences(Started one, Started other) {
        Set<String> parts = new LinkedHashSet<>(changes(one.fingerprint(), other.fingerprint()));
        LOCAL.forEach(parts::remove);
        if (!one.table().text().equals(other.table().text())) {
            parts.add(TABLE);
        }
        if (one.rules().seed() != other.rules().seed()) {
            parts.remove(INPUTS);
            parts.add("the seed");
        }
        Provenance first = one.provenance();
        Provenance second = other.provenance();
        if (first != null && second != null) {
            parts.addAll(getSourceDifferences(first, second));
        }
        return List.copyOf(parts);
    }

    /** A file that only one run has may have been generated by a build, so only the files of both are compared. */
    private static List<String> getSourceDifferences(Provenance one, Provenance other) {
        Provenance.Commit first = one.commit();
        Provenance.Commit second = other.commit();
        if (first != null && second != null && !first.id().equals(second.id())) {
            return List.of("the git commit (" + StringUtils.left(first.id(), 12) + " against "
                    + StringUtils.left(second.id(), 12) + ")");
        }
        return changes(one.sources(), other.sources()).stream()
                .filter(one.sources()::containsKey)
                .limit(3)
                .toList();
    }

    /** Another machine may have the workspace in another place. */
    static String portable(String text, Workspace workspace) {
        return text.replace(workspace.root().toString(), ".");
    }

    static String machines(Settings settings) throws IOException {
        return settings.text(Setting.FSM).isEmpty() ? "" : OwnedFiles.digest(settings.path(Setting.FSM));
    }

    /** The tables and scripts, but for the settings file, that are not those of the run. */
    public static List<String> changedFiles(Started run, Settings settings, Tables tables) throws IOException {
        List<String> changed = new ArrayList<>(changes(run.fingerprint(), of(settings, tables, Map.of())));
        if (run.format() == 1) {
            // An earlier version digested the tables in other ways. Its journal still has the fault model's text.
            changed.retainAll(Workspace.SCRIPTS);
            if (run.table().read().hash() != tables.faults().hash()) {
                changed.add(TABLE);
            }
        }
        return changed.stream()
                .filter(part ->
                        !part.startsWith(Started.SETTING) && !part.equals(INPUTS) && !part.equals(Workspace.CONFIGURE))
                .toList();
    }
}
