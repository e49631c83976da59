package org.damat.execution.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.execution.process.Supervisor;
import org.damat.workspace.command.Command;

/**
 * What an execution sees: the machine read-only, its own processes, network, IPC, /dev and /run, and these folders to
 * write to, at their usual paths.
 *
 * @param roots the project's folders
 * @param extras the home and temporary folders that an overlay works on
 * @param blanks temporary folders that no overlay works on, which start empty
 * @param copyBytes the size of one copy of the roots
 * @param allUsers whether it has the machine's users, so that a test of root's can become another
 */
public record Sandbox(
        Mode mode,
        List<Path> roots,
        List<Path> extras,
        List<Path> blanks,
        long copyBytes,
        CopyCost copyCost,
        boolean allUsers) {
    /** How the roots are made private. */
    public enum Mode {
        OVERLAY,
        /** An overlay on one copy, since it would fail on the folders themselves. */
        OVERLAY_ON_COPY,
        /** A copy for each worker, since there are no overlays here. */
        COPY_PER_WORKER
    }

    /** What a copy of the roots costs beside an overlay. */
    public enum CopyCost {
        /** About as much as starting a few sandboxes, and the copy is complete. */
        LOW,
        HIGH,
        PROHIBITIVE
    }

    /** What becomes of writes to a mounted folder. */
    public enum Access {
        DIRECT,
        PRIVATE,
        READ_ONLY
    }

    /** One folder made to appear at a path. */
    public record Mount(Path source, Path at, Access access) {
        List<String> words() {
            return switch (access) {
                case DIRECT -> List.of("--bind", source.toString(), at.toString());
                case PRIVATE -> List.of("--overlay-src", source.toString(), "--tmp-overlay", at.toString());
                case READ_ONLY -> List.of("--ro-bind", source.toString(), at.toString());
            };
        }
    }

    /** With the supervisor as process 1, all ends when it does, and no orphan is left for the machine to reap. */
    private static final List<String> FRAME = words("bwrap --as-pid-1 --die-with-parent --new-session --cap-drop ALL"
            + " --ro-bind / / --dev /dev --mqueue /dev/mqueue --proc /proc --tmpfs /run --dir "
            + LiveSandbox.OWN_FOLDER);

    private static final List<String> ONE_USER = words("--unshare-all");

    /** A server that starts as root often becomes another user, and its test has to be able to stop it. */
    private static final List<String> ALL_USERS =
            words("--unshare-pid --unshare-net --unshare-ipc --unshare-uts --unshare-cgroup-try"
                    + " --cap-add CAP_SETUID --cap-add CAP_SETGID --cap-add CAP_KILL");

    /** Root needs no capability to change the kernel's settings. */
    private static final List<String> OF_ROOT = words("--ro-bind /proc/sys /proc/sys --chmod 1777 /dev/shm");

    private static List<String> words(String text) {
        return List.of(StringUtils.split(text));
    }

    /** Returns the mounts that put {@code copy} in place of the roots. */
    public List<Mount> mountCopy(ProjectCopy copy, Access access) {
        return copy.mounts(access, mode == Mode.OVERLAY ? Access.PRIVATE : Access.READ_ONLY);
    }

    /** The roots themselves, copy-on-write. One inside the home or a temporary folder may need no overlay of its own. */
    public List<Mount> overlaidRoots() {
        return roots.stream()
                .filter(root -> extras.stream().noneMatch(extra -> FolderScan.isWritableThrough(extra, root)))
                .map(root -> new Mount(root, root, Access.PRIVATE))
                .toList();
    }

    /**
     * Starts one with those mounts, later ones over earlier ones.
     *
     * @param place gives the folder and the usual environment of its commands
     * @param answers the folder in which each execution gets one of its own
     */
    public LiveSandbox start(Command place, List<Mount> project, Path answers) throws IOException {
        FileTime startTime = FileTime.from(Instant.now());
        Supervisor supervisor = Supervisor.confined(place, shell -> around(shell, project));
        try {
            return new LiveSandbox(supervisor, mounts(project), blanks, answers, startTime);
        } catch (IOException unreachable) {
            supervisor.close();
            throw unreachable;
        }
    }

    private List<Mount> mounts(List<Mount> project) {
        return Stream.concat(extras.stream().map(folder -> new Mount(folder, folder, Access.PRIVATE)), project.stream())
                .toList();
    }

    Command around(Command command, List<Mount> project) {
        List<String> words = new ArrayList<>(FRAME);
        words.addAll(allUsers ? ALL_USERS : ONE_USER);
        words.addAll(FolderScan.isRoot() ? OF_ROOT : List.of());
        String runtimeFolder = command.environment().getOrDefault("XDG_RUNTIME_DIR", "");
        if (runtimeFolder.startsWith("/run/")) {
            words.addAll(List.of("--dir", runtimeFolder));
        }
        blanks.forEach(folder -> words.addAll(List.of("--tmpfs", folder.toString())));
        mounts(project).forEach(mount -> words.addAll(mount.words()));
        words.addAll(List.of("--chdir", command.folder().toString(), "--"));
        return command.behind(words);
    }
}
