package org.damat.execution.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.damat.workspace.command.ProcFiles;
import org.damat.workspace.command.Shell;

/** Why bubblewrap does not start on this machine, and the commands that would let it. */
final class SandboxRefusal {
    private static final String PROFILE = "config/apparmor/damat-bwrap";

    private SandboxRefusal() {}

    /** {@code said} is bubblewrap's first line. */
    static String explain(String said, Map<String, String> environment) {
        return explain(
                said,
                environment,
                file -> Files.exists(Path.of(file))
                        ? Optional.of(ProcFiles.read(Path.of(file)).strip())
                        : Optional.empty());
    }

    static String explain(String said, Map<String, String> environment, Function<String, Optional<String>> files) {
        BiPredicate<String, String> isSet = (setting, value) -> files.apply("/proc/sys/" + setting.replace('.', '/'))
                .filter(value::equals)
                .isPresent();
        if (said.contains("bwrap: not found")) {
            return "bubblewrap is not installed. To run tests in parallel: sudo apt-get install bubblewrap (or "
                    + "dnf install bubblewrap)";
        }
        String refused = "bubblewrap is not permitted here (" + said + ")";
        if (files.apply("/.dockerenv").isPresent()) {
            return refused
                    + ", because Docker's default profile forbids new namespaces and mounts. Start the container with: docker run"
                    + " --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
                    + "systempaths=unconfined";
        }
        if (isSet.test("kernel.apparmor_restrict_unprivileged_userns", "1") || said.contains("Failed RTM_NEWADDR")) {
            String profile = Shell.word(
                    Path.of(System.getProperty("damat.home", "."), PROFILE).toString());
            return refused + ", because AppArmor restricts user namespaces. "
                    + (environment.containsKey("GITHUB_ACTIONS")
                            ? "Add this step before damat: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"
                            : "To allow them to bubblewrap: sudo install -m 644 " + profile
                                    + " /etc/apparmor.d/ && sudo apparmor_parser -r /etc/apparmor.d/damat-bwrap");
        }
        if (isSet.test("kernel.unprivileged_userns_clone", "0")) {
            return refused + ", because user namespaces are switched off. Switch them on: sudo sysctl -w "
                    + "kernel.unprivileged_userns_clone=1";
        }
        if (isSet.test("user.max_user_namespaces", "0")) {
            return refused
                    + ", because user namespaces are switched off. Switch them on: sudo sysctl -w user.max_user_namespaces=15000";
        }
        return refused + ". It needs user namespaces; see docs/running.md";
    }
}
