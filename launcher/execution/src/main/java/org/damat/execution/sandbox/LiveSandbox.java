package org.damat.execution.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.execution.process.Supervisor;
import org.damat.workspace.command.ProcFiles;
import org.damat.workspace.files.Folders;
import org.damat.workspace.files.Workspace;

/**
 * A sandbox that is running, seen from outside through /proc, and the proof that it is still as new.
 *
 * <p>Every change to an overlay is a file in its upper layer, which is a tmpfs, and so is every file in /run and /dev.
 * Counting the files of these file systems therefore finds a change at any depth. Only the few folders that were there from
 * the start can change without that, so their modes and times are compared too. The supervisor kills all processes and
 * looks for System V objects; message queues and sockets are counted here.
 */
public final class LiveSandbox implements AutoCloseable {
    /** The folder of the execution's own files. */
    public static final Path OWN_FOLDER = Path.of("/run/damat");

    /** Sockets in use or in TIME_WAIT. The other numbers in these files are the whole machine's, or lag behind. */
    private static final Pattern SOCKETS = Pattern.compile(" (?:inuse|tw) [1-9]");

    private static final Path QUEUES = Path.of("/dev/mqueue");

    private final Supervisor supervisor;
    private final Path root;
    private final List<Path> sockets;
    private final List<Path> overlays;
    private final List<Path> inMemory;

    /** Those that damat itself writes to between executions, so that their times say nothing. */
    private final List<Path> busyFolders;

    private final List<Path> quietFolders;
    private final List<Object> asNew;
    private final List<Sandbox.Mount> mounts;
    private final List<Path> emptyDirectories;

    /** Files that changed before this time were not written in the sandbox. */
    private final FileTime startTime;

    /** {@code answers} is the folder in which damat will make one for each execution. */
    LiveSandbox(
            Supervisor supervisor,
            List<Sandbox.Mount> mounts,
            List<Path> emptyDirectories,
            Path answers,
            FileTime startTime)
            throws IOException {
        List<Path> overlaid = mounts.stream()
                .filter(mount -> mount.access() == Sandbox.Access.PRIVATE)
                .map(Sandbox.Mount::at)
                .toList();
        List<Path> blank = Stream.concat(Stream.of(Path.of("/run"), Path.of("/dev")), emptyDirectories.stream())
                .toList();
        this.mounts = mounts;
        this.emptyDirectories = emptyDirectories;
        this.startTime = startTime;
        this.supervisor = supervisor;
        this.root = Path.of("/proc/" + supervisor.pid() + "/root");
        this.sockets = List.of(root.resolveSibling("net/sockstat"), root.resolveSibling("net/sockstat6"));
        this.overlays = overlaid.stream().map(this::fromOutside).toList();
        this.inMemory = blank.stream().map(this::fromOutside).toList();
        this.busyFolders = List.of(fromOutside(OWN_FOLDER), fromOutside(answers));
        // Making the first folder in it copies the folders above it into the upper layer. That must not count as a
        // change by a test.
        Files.delete(Files.createDirectory(fromOutside(answers).resolve(".damat-" + supervisor.pid())));
        Stream<Path> copiedUp = Stream.iterate(answers.getParent(), Objects::nonNull, Path::getParent)
                .filter(folder ->
                        Stream.concat(overlaid.stream(), blank.stream()).anyMatch(folder::startsWith));
        this.quietFolders = Stream.of(overlaid.stream(), blank.stream(), Stream.of(Path.of("/dev/shm")), copiedUp)
                .flatMap(each -> each)
                .distinct()
                .map(this::fromOutside)
                .toList();
        this.asNew = state();
    }

    public Supervisor supervisor() {
        return supervisor;
    }

    /** Where damat finds what the sandbox has at that path, which must hold no symbolic link. */
    public Path fromOutside(Path inside) {
        return root.resolve(inside.toString().substring(1));
    }

    /** Whether the folders that damat writes to are still folders, and not links that would lead out of the sandbox. */
    public boolean isSafeToClean() {
        return supervisor.isReusable()
                && busyFolders.stream().allMatch(folder -> Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS));
    }

    /** Once damat has taken its own files away. */
    public boolean isAsNew() {
        try {
            return state().equals(asNew)
                    && Folders.isEmpty(fromOutside(QUEUES))
                    && sockets.stream()
                            .noneMatch(counts ->
                                    SOCKETS.matcher(ProcFiles.read(counts)).find());
        } catch (IOException changed) {
            return false;
        }
    }

    private List<Object> state() throws IOException {
        List<Object> state = new ArrayList<>();
        for (Path mount : Stream.concat(overlays.stream(), inMemory.stream()).toList()) {
            state.add(FileSystemUse.of(mount).orElseThrow(() -> new NoSuchFileException(mount.toString())));
        }
        for (Path folder : busyFolders) {
            state.add(Files.getAttribute(folder, "unix:mode", LinkOption.NOFOLLOW_LINKS));
        }
        for (Path folder : quietFolders) {
            state.add(Files.readAttributes(folder, "unix:mode,lastModifiedTime", LinkOption.NOFOLLOW_LINKS));
        }

        return state;
    }

    /** Returns the change time of each file that was written in the sandbox, by its path inside. */
    public Map<Path, FileTime> findChangedFiles(Workspace workspace) {
        ChangedFiles files = new ChangedFiles(workspace);
        BiPredicate<Path, FileTime> isRecent = (_, changeTime) -> changeTime.compareTo(startTime) > 0;
        emptyDirectories.forEach(directory -> files.add(directory, this::fromOutside, isRecent, false));
        for (Sandbox.Mount mount : mounts) {
            if (mount.access() == Sandbox.Access.DIRECT) {
                files.add(mount.at(), this::fromOutside, isRecent, false);
            } else if (mount.access() == Sandbox.Access.PRIVATE) {
                // Other processes may change the lower layer. An entry of the upper layer has a change time of its own.
                BiPredicate<Path, FileTime> isInUpperLayer =
                        (path, changeTime) -> !changeTime.equals(ChangedFiles.readAttributes(
                                        mount.source().resolve(mount.at().relativize(path)))
                                .get("ctime"));
                files.add(mount.at(), this::fromOutside, isInUpperLayer, true);
            }
        }
        return files.getChangeTimes();
    }

    /** The memory that its files take. The upper layers of all overlays are in one file system. */
    public long fileBytes() {
        ToLongFunction<Path> bytes =
                mount -> FileSystemUse.of(mount).map(FileSystemUse::bytes).orElse(0L);
        return overlays.stream().mapToLong(bytes).max().orElse(0)
                + inMemory.stream().mapToLong(bytes).sum();
    }

    @Override
    public void close() {
        supervisor.close();
    }
}
