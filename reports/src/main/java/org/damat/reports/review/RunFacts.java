package org.damat.reports.review;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.Provenance;
import org.damat.engine.journal.Started;
import org.damat.engine.result.RunResult;
import org.damat.faults.wording.Text;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.settings.Setting;

/** What a run is about: what was tested, with what, and how. No fact names a machine or a person. */
public final class RunFacts {
    public static final String NOT_RECORDED = "not recorded";
    private static final int SHORT_COMMIT = 10;
    private static final int LONGEST_VALUE = 200;

    /** Their values are paths, which may name a user, or are told in another way. */
    private static final Set<Setting> NOT_SHOWN = EnumSet.of(
            Setting.HEADER_DIR, Setting.PROJECT_ROOT, Setting.PROGRAM_INPUTS, Setting.TEST_INPUTS, Setting.SEED);

    /** One line of the list. */
    public record Fact(String name, String value) {}

    private final RunResult run;
    private final Optional<Provenance> provenance;

    public RunFacts(RunResult run) {
        this.run = run;
        this.provenance = Optional.ofNullable(run.started().provenance());
    }

    public List<Fact> all() {
        List<Fact> facts = new ArrayList<>(List.of(
                new Fact("Run", run.directory().number() + (run.summary().isWhole() ? "" : " (partial)")),
                new Fact(
                        "Started",
                        Instant.ofEpochSecond(run.started().at() / 1000).toString()),
                new Fact("damat version", version()),
                new Fact("Commit", commit().map(Provenance.Commit::id).orElse(whyNoCommit())),
                new Fact("Work tree", commit().map(RunFacts::tree).orElse(whyNoCommit())),
                new Fact("Compiler", compilers()),
                new Fact("Seed", Long.toString(run.rules().seed())),
                new Fact("Tests ran", run.events().isolation().sandboxed() ? "in sandboxes" : "in place"),
                new Fact("Settings", settings())));
        if (provenance.isEmpty()) {
            facts.add(new Fact("SHA-256 of the tables", NOT_RECORDED));
        }
        digests().forEach((file, digest) -> facts.add(new Fact("SHA-256 of " + file, digest)));
        return facts;
    }

    /** "damat 0.2.0 · commit 1a2b3c4d5e (clean) · gcc 12.2.0". */
    public String inBrief() {
        String commit = commit().map(
                        known -> "commit " + StringUtils.left(known.id(), SHORT_COMMIT) + " (" + tree(known) + ")")
                .orElse("commit " + NOT_RECORDED);
        String compiler =
                knownCompilers().map(Provenance.Compiler::version).findFirst().orElse("compiler " + NOT_RECORDED);
        return String.join(
                " · ", "damat " + (version().equals(NOT_RECORDED) ? "version " : "") + version(), commit, compiler);
    }

    public String version() {
        return provenance
                .map(Provenance::version)
                .filter(version -> !version.isEmpty())
                .orElse(NOT_RECORDED);
    }

    /** Of the tables and scripts, by their paths from the workspace. */
    public Map<String, String> digests() {
        Map<String, String> digests =
                new LinkedHashMap<>(provenance.map(Provenance::tables).orElse(Map.of()));
        Workspace.SCRIPTS.forEach(
                script -> digests.put(script, run.started().fingerprint().getOrDefault(script, "")));
        digests.values().removeIf(String::isEmpty);
        return digests;
    }

    private Optional<Provenance.Commit> commit() {
        return provenance.map(Provenance::commit);
    }

    private String whyNoCommit() {
        return NOT_RECORDED + (provenance.isPresent() ? ": git found no commit for the workspace" : "");
    }

    private static String tree(Provenance.Commit commit) {
        List<String> differences = new ArrayList<>();
        if (commit.changedFiles() > 0) {
            differences.add(Text.count(commit.changedFiles(), "changed file"));
        }
        if (commit.untrackedFiles() > 0) {
            differences.add(Text.count(commit.untrackedFiles(), "untracked file"));
        }
        return differences.isEmpty() ? "clean" : "not clean: " + String.join(", ", differences);
    }

    private Stream<Provenance.Compiler> knownCompilers() {
        return provenance.stream().flatMap(known -> known.compilers().stream());
    }

    private String compilers() {
        String all = knownCompilers()
                .map(compiler -> compiler.version()
                        + switch (compiler.source()) {
                            case CC_VARIABLE -> ", which the variable CC names";
                            case COMPILE_SCRIPT -> ", which the compile script names";
                            case DEFAULT ->
                                ", the machine's default; the compile script names none, so the build may use another";
                        })
                .collect(joining("; "));
        return all.isEmpty() ? NOT_RECORDED : all;
    }

    private String settings() {
        List<String> pairs = new ArrayList<>();
        for (Setting setting : Setting.values()) {
            String value = run.started().fingerprint().getOrDefault(Started.SETTING + setting.variable(), "");
            if (!value.isEmpty() && !NOT_SHOWN.contains(setting) && !setting.namesATable()) {
                pairs.add(setting.variable() + "=" + StringUtils.abbreviate(value, LONGEST_VALUE));
            }
        }
        return pairs.isEmpty() ? NOT_RECORDED : String.join(" ", pairs);
    }
}
