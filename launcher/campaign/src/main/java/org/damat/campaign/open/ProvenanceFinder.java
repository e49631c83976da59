package org.damat.campaign.open;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.Provenance;
import org.damat.faults.table.TableFile;
import org.damat.probes.template.Templates;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.InputFiles;
import org.damat.workspace.inputs.ProbeFiles;
import org.damat.workspace.inputs.Probing;
import org.damat.workspace.inputs.TableFiles;
import org.damat.workspace.inputs.TestListReader;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** Finds out what a run is about to test, and with what. One short script asks git and the compilers. */
final class ProvenanceFinder {
    private static final String SCRIPT = Templates.resource(ProvenanceFinder.class, "provenance.sh");
    private static final Duration LIMIT = Duration.ofSeconds(5);
    private static final int MOST_COMPILERS = 3;
    private static final Pattern COMMENT = Pattern.compile("(?m)(^|\\s)#.*");
    private static final Pattern USES_CC = Pattern.compile("\\$\\{?CC\\b");

    /** Such as cc, clang++-17 or /opt/bin/arm-none-eabi-gcc, as a word of its own. */
    private static final Pattern COMPILER = Pattern.compile("(?<=^|[\\s\"'=(;&|]|:-)"
            + "(/\\S*/)?(\\w[\\w.-]*-)?(gcc|g\\+\\+|clang|clang\\+\\+|cc|c\\+\\+)(-[\\d.]+)?"
            + "(?=$|[\\s\"')};])");

    /** The compilers to ask for their versions. */
    record Compilers(List<String> programs, Provenance.Source source) {}

    private ProvenanceFinder() {}

    /** With {@code isShared}, the run will be merged with others, so its source files are identified even outside git. */
    static Provenance find(RunOptions options, boolean isShared) throws IOException {
        Settings settings = options.settings();
        Workspace workspace = settings.workspace();
        String script = workspace.has(Workspace.COMPILE)
                ? Files.readString(workspace.root().resolve(Workspace.COMPILE), ISO_8859_1)
                : "";
        Compilers compilers =
                compilers(script, settings.environment().getOrDefault("CC", ""), Probing.isJava(settings));
        List<String> answers = ask(settings, compilers);
        Map<String, String> digests = new LinkedHashMap<>();
        for (Map.Entry<String, Path> table : TableFiles.of(settings).entrySet()) {
            digests.put(table.getKey(), OwnedFiles.digest(table.getValue()));
        }
        return new Provenance(
                Objects.toString(ProvenanceFinder.class.getPackage().getImplementationVersion(), ""),
                commit(answers).orElse(null),
                values(answers, "compiler")
                        .map(version -> new Provenance.Compiler(version, compilers.source()))
                        .toList(),
                digests,
                TestListReader.requirements(
                        TableFile.read(settings.path(Setting.TESTS_LIST), Setting.TESTS_LIST.variable())),
                digestSources(answers, options, isShared));
    }

    private static Map<String, String> digestSources(List<String> output, RunOptions options, boolean isShared)
            throws IOException {
        Map<String, String> digests = new TreeMap<>();
        values(output, "changes").forEach(digest -> digests.put("the uncommitted changes to source files", digest));
        if (digests.isEmpty() && isShared) {
            new InputFiles(options.workspace())
                    .sourcesUnder(options.projectFolders())
                    .forEach((file, digest) -> digests.put(file.toString(), StringUtils.left(digest, 16)));
        }
        return digests;
    }

    /** damat does not see what a build starts, so it goes by what the compile script and the variable CC name. */
    static Compilers compilers(String script, String cc, boolean java) {
        String code = COMMENT.matcher(script).replaceAll("");
        if (java) {
            return new Compilers(
                    List.of("javac"),
                    code.contains("javac") ? Provenance.Source.COMPILE_SCRIPT : Provenance.Source.DEFAULT);
        }
        List<String> named = namedIn(code);
        if (!cc.isBlank() && (named.isEmpty() || USES_CC.matcher(code).find())) {
            List<String> known = namedIn(cc);
            return new Compilers(
                    known.isEmpty() ? List.of(StringUtils.split(cc)[0]) : known, Provenance.Source.CC_VARIABLE);
        }
        return named.isEmpty()
                ? new Compilers(List.of("cc"), Provenance.Source.DEFAULT)
                : new Compilers(named, Provenance.Source.COMPILE_SCRIPT);
    }

    private static List<String> namedIn(String code) {
        return COMPILER.matcher(code)
                .results()
                .map(MatchResult::group)
                .distinct()
                .limit(MOST_COMPILERS)
                .toList();
    }

    private static List<String> ask(Settings settings, Compilers compilers) throws IOException {
        List<String> words =
                new ArrayList<>(List.of("bash", "-c", SCRIPT, "damat", String.join("\n", compilers.programs())));
        Stream.concat(Stream.of("results", ".damat"), ProbeFiles.NAMES.stream().map(name -> "**/" + name))
                .forEach(own -> words.add((own.startsWith("*") ? ":(top,exclude,glob)" : ":(exclude)") + own));
        Command command = new Command(words, settings.workspace().root(), settings.environment());
        return Programs.run(command, LIMIT).text().lines().toList();
    }

    private static Optional<Provenance.Commit> commit(List<String> answers) {
        return values(answers, "commit")
                .map(StringUtils::split)
                .findFirst()
                .map(words -> new Provenance.Commit(words[0], Integer.parseInt(words[1]), Integer.parseInt(words[2])));
    }

    private static Stream<String> values(List<String> answers, String name) {
        return answers.stream()
                .filter(line -> line.startsWith(name + " "))
                .map(line -> line.substring(name.length() + 1));
    }
}
