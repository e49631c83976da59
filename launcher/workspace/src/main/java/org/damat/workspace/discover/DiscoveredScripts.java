package org.damat.workspace.discover;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.damat.probes.template.Templates;
import org.damat.workspace.command.Shell;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.harness.CMakeCache;

/** Writes the settings and the two scripts of a workspace for tests that were discovered. */
public final class DiscoveredScripts {
    private final Templates templates = new Templates(DiscoveredScripts.class);
    private final Map<String, Object> values = new HashMap<>();
    private final Workspace workspace;

    /** {@code damat} is the script that starts damat. */
    public DiscoveredScripts(TestSource source, Workspace workspace, Path damat) throws IOException {
        this.workspace = workspace;
        ProjectBuild build = ProjectBuild.of(source);
        Path sources = build.sources();
        values.putAll(Map.of(
                "harness", source.harness().word(),
                "title", source.harness().title(),
                "source", word(source.path()),
                "tool", build.tool().name(),
                "build", word(build.folder()),
                "sources", word(sources),
                "root", word(build.folder().startsWith(sources) ? sources : build.folder()),
                "damat", Shell.word(damat.toString())));
        if (build.tool() == ProjectBuild.Tool.MESON) {
            build.mesonFlags().forEach((option, flags) -> values.put(option, Shell.word(flags)));
        } else if (build.tool() == ProjectBuild.Tool.CMAKE) {
            CMakeCache cache = CMakeCache.of(build.folder());
            values.put("include", Shell.word("CMAKE_PROJECT_" + cache.get("CMAKE_PROJECT_NAME") + "_INCLUDE"));
            if (!cache.defaultConfiguration().isEmpty()) {
                values.put("configuration", Shell.word(cache.defaultConfiguration()));
            }
        }
    }

    /** A folder that is near is taken to move with the workspace, as into another checkout. */
    private String word(Path path) {
        Path relative = workspace.root().relativize(path);
        String near = relative.startsWith("..") ? relative.toString() : "./" + relative;
        return Shell.word(relative.startsWith("../../..") ? path.toString() : near);
    }

    /** The user's own settings stay, and so does a compile script that the user has written or edited. */
    public void write(OwnedFiles files) throws IOException {
        Path configure = workspace.configureScript();
        String harness = templates.render("harness-settings.ftl", values);
        if (Files.exists(configure)) {
            String others = Files.readString(configure)
                    .replaceAll("(?m)^(test_harness(_path)?=|# damat asks this harness).*\\R?", "");
            // damat import leaves a file that names only the layouts.
            boolean lacksTheRest = others.strip().matches("layouts=\\S+");
            Files.writeString(
                    configure,
                    (lacksTheRest ? templates.render("configure.ftl", values) + "\n" : "") + others.stripTrailing()
                            + "\n\n" + harness);
        } else {
            files.write(configure, templates.render("configure.ftl", values) + "\n" + harness);
        }
        Path compile = workspace.root().resolve(Workspace.COMPILE);
        if (!Files.exists(compile) || files.isAsWritten(compile)) {
            files.write(compile, templates.render("compile.ftl", values));
        }
        files.write(workspace.root().resolve(Workspace.RUN_TESTS), templates.render("run-tests.ftl", values));
    }

    public boolean knowsTheBuild() {
        return !ProjectBuild.Tool.UNKNOWN.name().equals(values.get("tool"));
    }
}
