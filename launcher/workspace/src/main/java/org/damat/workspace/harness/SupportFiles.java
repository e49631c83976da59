package org.damat.workspace.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.damat.workspace.command.Shell;
import org.damat.workspace.files.Workspace;

/** The folder of the scripts and plug-ins with which damat lists and runs the tests of a harness. */
public record SupportFiles(Path folder) {
    public static final String FOLDER_NAME = "DAMAt_harness";

    private static final List<String> COMPILERS = List.of("cc", "c++", "gcc", "g++", "clang", "clang++");

    /** These run in the user's JVM and need its JUnit, so damat names them without loading them. */
    private static final List<String> JUNIT_CLASSES =
            List.of("PlatformRunner", "PlatformLister", "SkipTestBodies", "JUnit4Runner", "JUnit4Filter", "Messages");

    public static SupportFiles of(Workspace workspace) {
        return new SupportFiles(workspace.root().resolve(FOLDER_NAME));
    }

    public void install(Harness harness) throws IOException {
        write(".gitignore", "*\n".getBytes(UTF_8));
        copy("common.sh", "common.sh");
        for (String name : harness.supportFiles()) {
            copy(name, name);
        }
        for (String compiler : COMPILERS) {
            copy("compiler.sh", "compilers/" + compiler);
        }
        if (harness == Harness.JUNIT) {
            for (String name : JUNIT_CLASSES) {
                String file = "/org/damat/workspace/junit/" + name + ".class";
                copy(file, "classes" + file);
            }
            write(
                    "listing/META-INF/services/org.junit.jupiter.api.extension.Extension",
                    "org.damat.workspace.junit.SkipTestBodies\n".getBytes(UTF_8));
        }
    }

    private void copy(String resource, String name) throws IOException {
        try (InputStream in = requireNonNull(SupportFiles.class.getResourceAsStream(resource), resource)) {
            write(name, in.readAllBytes());
        }
    }

    /** The tasks of a cluster share a workspace, so a file that is up to date is not touched. */
    private void write(String name, byte[] content) throws IOException {
        Path file = folder.resolve(name);
        if (!Files.exists(file) || !Arrays.equals(content, Files.readAllBytes(file))) {
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.write(file, content);
            file.toFile().setExecutable(true, false);
        }
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    /** The lines of shell that load the functions of one harness. */
    String load(String script) {
        return "source " + Shell.word(path("common.sh")) + "\nsource " + Shell.word(path(script)) + "\n";
    }

    /** The words that start Python programs so that they find our plug-ins and the project's modules, and write no cache. */
    List<String> pythonEnvironment(Path project, Map<String, String> environment) {
        String modules = Stream.of(folder.toString(), environment.getOrDefault("PYTHONPATH", ""), project.toString())
                .filter(part -> !part.isEmpty())
                .collect(joining(":"));
        return List.of("env", "PYTHONDONTWRITEBYTECODE=1", "PYTHONPATH=" + modules);
    }
}
