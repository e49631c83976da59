package org.damat.execution.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;
import org.damat.workspace.files.Workspace;

/** Finds the best sandbox that works on this machine, by trying them. */
public final class SandboxFinder {
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(20);
    private static final String PID_NAMESPACE_CHECK = "(($$ == 1)) || ! echo bwrap did not create a PID namespace";
    private static final int MAX_FILES_TO_SCAN = 20_000;
    private static final int MAX_SMALL_PROJECT_FILES = 2_000;
    private static final long MAX_SMALL_PROJECT_BYTES = 64 << 20;
    private static final int MAX_FILES_TO_COPY = 100_000;
    private static final long MAX_BYTES_TO_COPY = 2L << 30;

    /** There is no sandbox to be had; the message says why, and what would help. */
    public static final class Unavailable extends Exception {
        public Unavailable(String why) {
            super(why, null, false, false);
        }
    }

    private final Workspace workspace;
    private final PrivateFolders folders;
    private final Map<String, String> environment;
    private boolean allUsers;

    public SandboxFinder(Workspace workspace, PrivateFolders folders, Map<String, String> environment) {
        this.workspace = workspace;
        this.folders = folders;
        this.environment = environment;
    }

    /** {@code needsCopies} if builds will happen in the sandbox, since their output has to last. */
    public Sandbox find(boolean needsCopies) throws IOException, Unavailable {
        List<Path> roots = folders.roots();
        allUsers = canHaveAllUsers(environment);
        List<Path> extras = new ArrayList<>();
        for (Path folder : Stream.concat(folders.temporary().stream(), folders.home().stream())
                .toList()) {
            if (roots.stream().noneMatch(folder::startsWith) && !PrivateFolders.hasMountBeneath(folder)) {
                extras.add(folder);
            }
        }
        boolean direct = true;
        for (Path root : roots) {
            direct &= !PrivateFolders.hasMountBeneath(root);
        }
        boolean overlays = true;
        if (!canOverlay(Stream.concat(extras.stream(), roots.stream()).toList())) {
            requireBubblewrap();
            extras.removeIf(folder -> !canOverlay(List.of(folder)));
            direct = direct && canOverlay(roots);
            overlays = canOverlay(List.of(workspace.scratch()));
        }
        requireAccessFromOutside();
        FolderScan scan = FolderScan.of(roots, workspace, MAX_FILES_TO_SCAN);
        boolean cheapToCopy = scan.whole() && scan.bytes() <= MAX_BYTES_TO_COPY;
        boolean isSmall = scan.fileCount() <= MAX_SMALL_PROJECT_FILES && scan.bytes() <= MAX_SMALL_PROJECT_BYTES;
        Sandbox.CopyCost copyCost = isSmall && !scan.hasSpecialFiles()
                ? Sandbox.CopyCost.LOW
                : cheapToCopy ? Sandbox.CopyCost.HIGH : Sandbox.CopyCost.PROHIBITIVE;
        if (direct && (scan.suitsOverlay() || !cheapToCopy)) {
            return sandbox(Sandbox.Mode.OVERLAY, extras, needsCopies ? copyBytes(scan) : scan.bytes(), copyCost);
        }
        return sandbox(
                overlays ? Sandbox.Mode.OVERLAY_ON_COPY : Sandbox.Mode.COPY_PER_WORKER,
                extras,
                copyBytes(scan),
                copyCost);
    }

    private Sandbox sandbox(Sandbox.Mode mode, List<Path> extras, long copyBytes, Sandbox.CopyCost copyCost) {
        List<Path> overlaid = PrivateFolders.outermost(extras);
        List<Path> blanks = folders.temporary().stream()
                .filter(folder -> Stream.concat(overlaid.stream(), folders.roots().stream())
                        .noneMatch(folder::startsWith))
                .distinct()
                .sorted()
                .toList();
        return new Sandbox(mode, folders.roots(), overlaid, blanks, copyBytes, copyCost, allUsers);
    }

    private long copyBytes(FolderScan scan) throws IOException, Unavailable {
        FolderScan survey = scan.whole() ? scan : FolderScan.of(folders.roots(), workspace, MAX_FILES_TO_COPY);
        if (!survey.whole() || survey.bytes() > MAX_BYTES_TO_COPY) {
            throw new Unavailable(
                    "the sandbox needs a copy of " + folders.roots().get(0) + ", which is too large;"
                            + " with bubblewrap 0.11 or later and build=once it needs none");
        }
        return survey.bytes();
    }

    private boolean canOverlay(List<Path> directories) {
        return failureWith(PrivateFolders.outermost(directories), environment, allUsers)
                .isEmpty();
    }

    /** What keeps this machine from having sandboxes, or those with overlays, and what would help; empty if nothing. */
    public static String lack(Map<String, String> environment, boolean overlays) {

        boolean allUsers = canHaveAllUsers(environment);
        return failureWith(List.of(), environment, allUsers)
                .map(output -> SandboxRefusal.explain(output, environment))
                .or(() -> overlays
                        ? failureWith(List.of(Path.of("/usr/bin")), environment, allUsers)
                                .map(output -> "they need bubblewrap 0.11 and Linux 5.11, or later (" + output + ")")
                        : Optional.empty())
                .orElse("");
    }

    /** Only root can. In a container, even root may need a user namespace to make the other namespaces. */
    private static boolean canHaveAllUsers(Map<String, String> environment) {
        return FolderScan.isRoot() && failureWith(List.of(), environment, true).isEmpty();
    }

    /** Without it, damat could neither hand an execution its files nor see that a sandbox is still as new. */
    private void requireAccessFromOutside() throws Unavailable {
        Sandbox plain = new Sandbox(
                Sandbox.Mode.OVERLAY, List.of(), List.of(), List.of(), 0, Sandbox.CopyCost.PROHIBITIVE, allUsers);
        try {
            plain.start(new Command(List.of(), Path.of("/"), environment), List.of(), LiveSandbox.OWN_FOLDER)
                    .close();
        } catch (IOException refused) {
            throw new Unavailable(
                    "damat cannot reach the files of its sandboxes through /proc (" + refused.getMessage() + ")");
        }
    }

    private void requireBubblewrap() throws Unavailable {
        String lack = lack(environment, false);
        if (!lack.isEmpty()) {
            throw new Unavailable(lack);
        }
    }

    /** What bubblewrap says when it cannot start with overlays on those folders. */
    private static Optional<String> failureWith(
            List<Path> overlays, Map<String, String> environment, boolean allUsers) {
        Sandbox sandbox = new Sandbox(
                Sandbox.Mode.OVERLAY, List.of(), overlays, List.of(), 0, Sandbox.CopyCost.PROHIBITIVE, allUsers);
        Command check = new Command(List.of("bash", "-c", PID_NAMESPACE_CHECK), Path.of("/"), environment);
        Programs.Output output = Uncheck.get(() -> Programs.run(sandbox.around(check, List.of()), PROBE_LIMIT));
        return output.succeeded()
                ? Optional.empty()
                : output.text().lines().findFirst().or(() -> Optional.of("status " + output.status()));
    }
}
