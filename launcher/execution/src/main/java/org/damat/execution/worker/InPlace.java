package org.damat.execution.worker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.damat.execution.process.Supervisor;
import org.damat.execution.sandbox.ChangedFiles;
import org.damat.execution.sandbox.FolderScan;
import org.damat.probes.record.Identity;
import org.damat.probes.source.Stamp;
import org.damat.workspace.files.Folders;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.inputs.ProbeFiles;
import org.jspecify.annotations.Nullable;

/** Jobs in the user's folders as they are. */
public final class InPlace implements WorkerProvider {
    private final Scripts scripts;
    private final Workspace workspace;
    private final ProbeFiles probes;
    private final List<Path> projectRoots;
    private final AtomicInteger started = new AtomicInteger();
    private final Deque<Held> idle = new ConcurrentLinkedDeque<>();
    private final Map<Path, Integer> usersOfAnswers = new HashMap<>();
    private @Nullable Path temporary;

    /** {@code projectRoots} are searched for the files that tests write. */
    public InPlace(Scripts scripts, ProbeFiles probes, List<Path> projectRoots) {
        this.projectRoots = projectRoots;
        this.scripts = scripts;
        this.workspace = scripts.workspace();
        this.probes = probes;
    }

    /** The start of the mark on every process that this workspace's scripts start in place. */
    public static String owner(Workspace workspace) {
        return DigestUtils.sha256Hex(workspace.scratch().toString()).substring(0, 16) + "-";
    }

    @Override
    public Worker forBuild(int mutant, Stamp stamp) throws IOException {
        if (mutant != Identity.UNMUTATED) {
            Files.writeString(workspace.mutatedBuildMarker(), Integer.toString(mutant));
        }
        probes.stamp(stamp);
        return forTest(mutant, SandboxUse.POOLED);
    }

    @Override
    public Worker forTest(int build, SandboxUse use) throws IOException {
        Held kept = idle.poll();
        if (kept != null && kept.supervisor.isReusable() && Files.isDirectory(kept.folder)) {
            return kept;
        }
        Path folder = Files.createDirectories(parentOfFolders().resolve("worker-" + started.incrementAndGet()));
        // A probe whose environment has been cleared looks for the record in that of its ancestors.
        return new Held(Supervisor.inPlace(scripts.place().with(Scripts.recordIn(folder)), owner(workspace)), folder);
    }

    /** A test of root's may become another user, who must be able to reach the record. LD_PRELOAD cannot hold a space. */
    private synchronized Path parentOfFolders() throws IOException {
        if (temporary == null) {
            Path scratch = workspace.scratch();
            boolean suits = !(scripts.preloads() && StringUtils.containsAny(scratch.toString(), " :"))
                    && (!FolderScan.isRoot() || isOpenToAll(scratch));
            temporary = suits
                    ? scratch
                    : Files.setPosixFilePermissions(
                                    Files.createTempDirectory("damat"), PosixFilePermissions.fromString("rwx--x--x"))
                            .resolve(UUID.randomUUID().toString());
        }
        return temporary;
    }

    private static boolean isOpenToAll(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .allMatch(each -> Uncheck.get(() -> Files.getPosixFilePermissions(each))
                        .contains(PosixFilePermission.OTHERS_EXECUTE));
    }

    /**
     * damat always removes this folder, so one that exists belongs to the user. Two executions share it only if their
     * script does not use it.
     */
    private synchronized void enter(Path answers) throws IOException {
        if (usersOfAnswers.merge(answers, 1, Integer::sum) == 1
                && !answers.toFile().mkdir()) {
            if (!Folders.isEmpty(answers)) {
                probes.files().backUp(answers);
            }
            Files.createDirectories(answers);
        }
    }

    private synchronized void leave(Path answers) throws IOException {
        if (usersOfAnswers.merge(answers, -1, Integer::sum) == 0) {
            Folders.delete(answers);
        }
    }

    @Override
    public boolean isSandboxed() {
        return false;
    }

    @Override
    public boolean holdsOneBuild() {
        return true;
    }

    @Override
    public synchronized void close() throws IOException {
        idle.forEach(worker -> worker.supervisor.close());
        idle.clear();
        if (temporary != null && !temporary.equals(workspace.scratch())) {
            Folders.delete(requireNonNull(temporary.getParent()));
        }
        temporary = null;
    }

    private final class Held implements Worker {
        private final Supervisor supervisor;
        private final Path folder;
        private @Nullable Path answers;

        Held(Supervisor supervisor, Path folder) {
            this.supervisor = supervisor;
            this.folder = folder;
        }

        @Override
        public Supervisor supervisor() {
            return supervisor;
        }

        @Override
        public Path folder() {
            return folder;
        }

        @Override
        public void built(int mutant) throws IOException {
            if (mutant == Identity.UNMUTATED) {
                Files.deleteIfExists(workspace.mutatedBuildMarker());
            }
        }

        @Override
        public Path inside() {
            return folder;
        }

        @Override
        public Path locate(Path path) {
            return path;
        }

        @Override
        public Map<Path, FileTime> findChangedFiles(FileTime since) {
            ChangedFiles files = new ChangedFiles(workspace);
            projectRoots.forEach(root -> files.addTree(root, since));
            return files.getChangeTimes();
        }

        /** Only a search of the whole project would tell, which is too expensive for each execution. */
        @Override
        public boolean mayHaveWrittenFiles() {
            return true;
        }

        @Override
        public Path openAnswers(int mutant) throws IOException {
            answers = workspace.answerFolder(mutant);
            enter(answers);
            return answers;
        }

        @Override
        public void close() throws IOException {
            if (answers != null) {
                leave(answers);
                answers = null;
            }
            Folders.empty(folder);
            if (supervisor.isReusable()) {
                idle.push(this);
            } else {
                supervisor.close();
            }
        }
    }
}
