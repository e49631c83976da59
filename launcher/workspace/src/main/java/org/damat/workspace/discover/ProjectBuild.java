package org.damat.workspace.discover;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.damat.workspace.command.Shell;
import org.damat.workspace.harness.CMakeCache;
import org.damat.workspace.harness.Harness;
import org.damat.workspace.harness.ProjectFolders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** How the program under test is built, as far as the files around its tests show it. */
record ProjectBuild(Tool tool, Path folder) {
    /** The kinds of build that compile.ftl knows. */
    enum Tool {
        CMAKE,
        MESON,
        AUTOTOOLS,
        MAKE,
        MAVEN,
        CEEDLING,
        UNKNOWN
    }

    static ProjectBuild of(TestSource source) throws IOException {
        if (source.harness() == Harness.JUNIT || source.harness() == Harness.CEEDLING) {
            return new ProjectBuild(source.harness() == Harness.JUNIT ? Tool.MAVEN : Tool.CEEDLING, source.path());
        }
        Optional<Path> around = ProjectFolders.upFrom(source.path()).stream()
                .filter(Candidates::isBuildFolder)
                .findFirst();
        Path project = ProjectFolders.startFolder(source.path());
        List<Path> builds = around.isPresent() ? List.of(around.get()) : Candidates.buildFoldersIn(project);
        if (builds.size() == 1) {
            return new ProjectBuild(
                    Candidates.isMesonBuild(builds.getFirst()) ? Tool.MESON : Tool.CMAKE, builds.getFirst());
        }
        Optional<Path> configured = ProjectFolders.upFrom(source.path()).stream()
                .filter(folder -> Files.exists(folder.resolve("config.status")))
                .findFirst();
        return configured
                .map(folder -> new ProjectBuild(Tool.AUTOTOOLS, folder))
                .or(() -> ProjectFolders.withMakefile(source.path()).map(folder -> new ProjectBuild(Tool.MAKE, folder)))
                .orElse(new ProjectBuild(Tool.UNKNOWN, project));
    }

    /** The folder of the sources. Tests often write there too. */
    Path sources() throws IOException {
        String named = switch (tool) {
            case CMAKE -> CMakeCache.of(folder).get("CMAKE_HOME_DIRECTORY");
            case MESON ->
                mesonInfo("meson-info.json").path("directories").path("source").asString("");
            default -> "";
        };
        return folder.resolve(named);
    }

    /** The compiler flags that the user has given Meson, by option, without those that our compile script has left there. */
    Map<String, String> mesonFlags() {
        return mesonInfo("intro-buildoptions.json")
                .valueStream()
                .filter(option -> option.path("name").asString().matches("(c|cpp)_args"))
                .collect(toMap(
                        option -> option.path("name").asString(),
                        option -> option.path("value")
                                .valueStream()
                                .map(JsonNode::asString)
                                .takeWhile(flag -> !flag.startsWith("-DMUTATIONOPT="))
                                .map(Shell::word)
                                .collect(joining(" ")),
                        (first, _) -> first));
    }

    private JsonNode mesonInfo(String name) {
        return JsonMapper.shared().readTree(folder.resolve("meson-info").resolve(name));
    }
}
