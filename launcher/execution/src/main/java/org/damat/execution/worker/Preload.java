package org.damat.execution.worker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.probes.intercept.Interceptor;
import org.damat.probes.record.Identity;
import org.damat.probes.template.Templates;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.settings.Settings;

/** The intercepting library, as one execution loads it. */
public final class Preload {
    static final String BUILD = Templates.resource(Preload.class, "build-library.sh");

    private static final Duration BUILD_LIMIT = Duration.ofMinutes(10);

    private Preload() {}

    /** The variables that make a command load it. LD_PRELOAD cannot name a path with a space or a colon, so it names a link. */
    static Map<String, String> variables(Scripts scripts, Worker worker, Command command) throws IOException {
        if (!scripts.preloads()) {
            return Map.of();
        }
        Files.createSymbolicLink(
                worker.folder().resolve(Interceptor.LIBRARY),
                scripts.workspace().root().resolve(Interceptor.LIBRARY));
        Map<String, String> earlier = command.environment();
        return Map.of(
                "LD_PRELOAD",
                (worker.inside().resolve(Interceptor.LIBRARY) + " " + earlier.getOrDefault("LD_PRELOAD", "")).strip(),
                // AddressSanitizer would refuse to start behind another library.
                "ASAN_OPTIONS",
                "verify_asan_link_order=0:" + earlier.getOrDefault("ASAN_OPTIONS", ""));
    }

    /** Builds the library with every mutant, outside any run. */
    public static Path build(Settings settings) throws IOException {
        Path root = settings.workspace().root();

        List<String> words = List.of("bash", "-c", BUILD, "", Integer.toString(Identity.UNMUTATED));
        Programs.Output said = Programs.run(new Command(words, root, settings.environment()), BUILD_LIMIT);
        if (!said.succeeded()) {
            String what = "does not build: " + StringUtils.abbreviate(said.text(), 500);
            throw new Problem(Interceptor.LIBRARY, what, "Install gcc, or export CC in " + Workspace.CONFIGURE)
                    .refusal();
        }
        return root.resolve(Interceptor.LIBRARY);
    }
}
