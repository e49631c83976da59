package org.damat.execution.worker;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.damat.execution.process.DaemonThreads;
import org.damat.execution.process.Supervisor;
import org.damat.execution.sandbox.LiveSandbox;
import org.damat.execution.sandbox.ProjectCopy;
import org.damat.execution.sandbox.Sandbox;
import org.damat.workspace.files.Folders;
import org.jspecify.annotations.Nullable;

/** The sandboxes of one build. One that is as new after an execution is kept for the next, and one fresh one is made ahead. */
final class SandboxPool implements Closeable {
    private static final ExecutorService BACKGROUND = Executors.newCachedThreadPool(DaemonThreads::thread);

    /** A sandbox, and the copy of the project that it writes to where there are no overlays. */
    private record Box(LiveSandbox sandbox, Optional<ProjectCopy> copy) {}

    /** How the sandboxes get their project: all the same mounts, or each a copy. */
    sealed interface Project {
        record Shared(List<Sandbox.Mount> mounts) implements Project {}

        /** With {@code isSingleUse}, only the copies are used again, not the sandboxes. */
        record Copied(IOSupplier<ProjectCopy> newCopy, boolean isSingleUse) implements Project {}
    }

    private final Sandbox sandbox;
    private final Scripts scripts;
    private final Project project;
    private final boolean worksAhead;
    private final Semaphore permits;
    private final Path results;
    private final Deque<Box> idle = new ConcurrentLinkedDeque<>();
    private final Deque<ProjectCopy> idleCopies = new ConcurrentLinkedDeque<>();
    private final AtomicReference<@Nullable CompletableFuture<Box>> ahead = new AtomicReference<>();
    private final AtomicInteger held = new AtomicInteger();
    private final AtomicInteger mostHeld = new AtomicInteger();
    private volatile boolean closed;

    SandboxPool(Sandbox sandbox, Scripts scripts, Project project, boolean worksAhead, int maxWorkerCount)
            throws IOException {
        this.permits = new Semaphore(maxWorkerCount);
        this.sandbox = sandbox;
        this.scripts = scripts;
        this.project = project;
        this.worksAhead = worksAhead;
        this.results = scripts.workspace().results().toRealPath();
    }

    /** Waits while the maximum number of workers is in use. */
    Worker take(boolean fresh) throws IOException {
        permits.acquireUninterruptibly();
        try {
            Box kept = fresh ? null : idle.poll();
            return new Held(kept != null && kept.sandbox().supervisor().isReusable() ? kept : fresh());
        } catch (IOException | RuntimeException failed) {
            permits.release();
            throw failed;
        }
    }

    private Box fresh() throws IOException {
        CompletableFuture<Box> ready = ahead.getAndSet(null);
        if (worksAhead) {
            CompletableFuture<Box> next = new CompletableFuture<>();
            if (ahead.compareAndSet(null, next)) {
                next.completeAsync(() -> Uncheck.get(this::start), BACKGROUND);
            }
        }
        Optional<Box> box = ready == null
                ? Optional.empty()
                : await(ready).filter(made -> made.sandbox().supervisor().isReusable());
        return box.isPresent() ? box.get() : start();
    }

    /** If it failed, so will the next start, which says why. */
    private static Optional<Box> await(CompletableFuture<Box> starting) {
        return starting.handle((box, _) -> Optional.ofNullable(box)).join();
    }

    private Box start() throws IOException {
        return switch (project) {
            case Project.Shared(List<Sandbox.Mount> mounts) ->
                new Box(sandbox.start(scripts.place(), mounts, results), Optional.empty());
            case Project.Copied(IOSupplier<ProjectCopy> newCopy, boolean _) -> {
                ProjectCopy restored = idleCopies.poll();
                ProjectCopy copy = restored != null ? restored : newCopy.get();
                yield new Box(
                        sandbox.start(scripts.place(), sandbox.mountCopy(copy, Sandbox.Access.DIRECT), results),
                        Optional.of(copy));
            }
        };
    }

    /** {@code answers} is the execution's results/run_N, if it had one. */
    private void giveBack(Box box, @Nullable Path answers) throws IOException {
        boolean asNew = !(project instanceof Project.Copied copied && copied.isSingleUse())
                && box.sandbox().isSafeToClean()
                && clean(box.sandbox(), answers)
                && box.sandbox().isAsNew();
        // Without overlays, nothing but a look at every file shows what has changed.
        asNew &= box.copy().isEmpty() || box.copy().get().restore();
        // Every repeat adds a sandbox, so no more are kept than have ever been needed at once.
        if (asNew && !closed && idle.size() + held.get() < mostHeld.get() + 1) {
            idle.push(box);
        } else {
            box.sandbox().close();
            box.copy().ifPresent(idleCopies::push);
        }
    }

    private static boolean clean(LiveSandbox box, @Nullable Path answers) {
        try {
            Folders.empty(box.fromOutside(LiveSandbox.OWN_FOLDER));
            if (answers != null) {
                Folders.delete(answers);
            }
            return true;
        } catch (IOException beyondUs) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        closed = true;
        Optional.ofNullable(ahead.getAndSet(null)).flatMap(SandboxPool::await).ifPresent(idle::push);
        for (Box box = idle.poll(); box != null; box = idle.poll()) {
            box.sandbox().close();
            box.copy().ifPresent(idleCopies::push);
        }
        for (ProjectCopy copy = idleCopies.poll(); copy != null; copy = idleCopies.poll()) {
            Folders.delete(copy.folder());
        }
    }

    private final class Held implements Worker {
        private final Box box;
        private @Nullable Path answers;

        Held(Box box) {
            this.box = box;
            mostHeld.accumulateAndGet(held.incrementAndGet(), Math::max);
        }

        @Override
        public Supervisor supervisor() {
            return box.sandbox().supervisor();
        }

        @Override
        public Path folder() {
            return box.sandbox().fromOutside(inside());
        }

        @Override
        public Path inside() {
            return LiveSandbox.OWN_FOLDER;
        }

        @Override
        public Path openAnswers(int mutant) throws IOException {
            Path folder = box.sandbox()
                    .fromOutside(results.resolve(requireNonNull(
                            scripts.workspace().answerFolder(mutant).getFileName())));
            if (!folder.toFile().mkdir()) {
                // The user has a folder of that name. It is removed only from the sandbox's view.
                Folders.delete(folder);
                Files.createDirectory(folder);
            }
            answers = folder;
            return folder;
        }

        @Override
        public Path locate(Path path) {
            return box.sandbox().fromOutside(path);
        }

        @Override
        public Map<Path, FileTime> findChangedFiles(FileTime since) {
            return box.sandbox().findChangedFiles(scripts.workspace());
        }

        @Override
        public boolean mayHaveWrittenFiles() {
            LiveSandbox live = box.sandbox();
            boolean isUnmodified = hasOverlay() && live.isSafeToClean() && clean(live, answers) && live.isAsNew();
            return !isUnmodified && !live.findChangedFiles(scripts.workspace()).isEmpty();
        }

        @Override
        public boolean hasOverlay() {
            return box.copy().isEmpty();
        }

        @Override
        public long fileBytes() {
            return box.sandbox().fileBytes();
        }

        @Override
        public void close() throws IOException {
            held.decrementAndGet();
            try {
                giveBack(box, answers);
            } finally {
                permits.release();
            }
        }
    }
}
