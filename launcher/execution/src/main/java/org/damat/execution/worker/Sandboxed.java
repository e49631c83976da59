package org.damat.execution.worker;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.damat.execution.sandbox.ProjectCopy;
import org.damat.execution.sandbox.Sandbox;
import org.damat.probes.record.Identity;
import org.damat.probes.source.Stamp;
import org.damat.workspace.inputs.ProbeFiles;
import org.jspecify.annotations.Nullable;

/**
 * Jobs in sandboxes. With one build for all mutants, that build happens in place. With a build for each, every build
 * has a copy of the project, which its tests then see in place of the real one.
 */
public final class Sandboxed implements WorkerProvider {
    /** The disk space for the copies that confirm failures. */
    private static final long MAX_CONFIRMATION_BYTES = 1L << 30;

    private final Sandbox sandbox;
    private final Scripts scripts;
    private final ProbeFiles probes;
    private final Optional<WorkerProvider> singleBuildSite;
    private final AtomicInteger copiesMade = new AtomicInteger();
    private final Map<Integer, ProjectCopy> builds = new ConcurrentHashMap<>();
    private final Deque<ProjectCopy> spareBuilds = new ConcurrentLinkedDeque<>();
    private final Map<Integer, SandboxPool> pools = new HashMap<>();
    private final Map<Integer, SandboxPool> confirmationPools = new HashMap<>();
    private volatile boolean avoidsOverlays;

    public Sandboxed(Sandbox sandbox, Scripts scripts, ProbeFiles probes, Optional<WorkerProvider> singleBuildSite) {
        this.sandbox = sandbox;
        this.scripts = scripts;
        this.probes = probes;
        this.singleBuildSite = singleBuildSite;
    }

    @Override
    public Worker forBuild(int mutant, Stamp stamp) throws IOException {
        discard(mutant);
        if (singleBuildSite.isPresent()) {
            return singleBuildSite.get().forBuild(mutant, stamp);
        }
        ProjectCopy spare = spareBuilds.poll();
        ProjectCopy copy = spare != null ? spare : copyOf(builds.get(Identity.UNMUTATED));
        probes.stampCopy(stamp, copy::locate);
        builds.put(mutant, copy);
        // A closed pool keeps no sandbox.
        try (SandboxPool once = new SandboxPool(
                sandbox,
                scripts,
                new SandboxPool.Project.Shared(sandbox.mountCopy(copy, Sandbox.Access.DIRECT)),
                false,
                1)) {
            return once.take(true);
        }
    }

    @Override
    public Worker forTest(int build, SandboxUse use) throws IOException {
        boolean isCopyAffordable = sandbox.copyCost() == Sandbox.CopyCost.LOW
                || (avoidsOverlays && sandbox.copyCost() == Sandbox.CopyCost.HIGH);
        boolean usesCopy =
                use == SandboxUse.CONFIRMATION && isCopyAffordable && sandbox.mode() != Sandbox.Mode.COPY_PER_WORKER;
        return getPool(build, usesCopy).take(use != SandboxUse.POOLED);
    }

    private synchronized SandboxPool getPool(int build, boolean isForConfirmation) throws IOException {
        Map<Integer, SandboxPool> poolsByBuild = isForConfirmation ? confirmationPools : pools;
        SandboxPool pool = poolsByBuild.get(build);
        if (pool == null) {
            int maxCopyCount =
                    Math.clamp(MAX_CONFIRMATION_BYTES / Math.max(1, sandbox.copyBytes()), 1, Integer.MAX_VALUE);
            pool = new SandboxPool(
                    sandbox,
                    scripts,
                    describeProject(builds.get(build), isForConfirmation),
                    singleBuildSite.isPresent(),
                    isForConfirmation ? maxCopyCount : Integer.MAX_VALUE);
            poolsByBuild.put(build, pool);
        }
        return pool;
    }

    private SandboxPool.Project describeProject(@Nullable ProjectCopy built, boolean isForConfirmation)
            throws IOException {
        if (isForConfirmation || sandbox.mode() == Sandbox.Mode.COPY_PER_WORKER) {
            return new SandboxPool.Project.Copied(() -> copyOf(built), isForConfirmation);
        }
        ProjectCopy lower = built == null && sandbox.mode() == Sandbox.Mode.OVERLAY_ON_COPY ? copyOf(null) : built;
        return new SandboxPool.Project.Shared(
                lower == null ? sandbox.overlaidRoots() : sandbox.mountCopy(lower, Sandbox.Access.PRIVATE));
    }

    @Override
    public boolean isSandboxed() {
        return true;
    }

    @Override
    public void avoidOverlays() {
        avoidsOverlays = true;
    }

    /** Of another copy, or of the project itself. */
    private ProjectCopy copyOf(@Nullable ProjectCopy source) throws IOException {
        Path folder = scripts.workspace().scratch().resolve("copy-" + copiesMade.incrementAndGet());
        return new ProjectCopy(
                folder, sandbox.roots(), source == null ? root -> root : source::locate, scripts.workspace());
    }

    @Override
    public boolean holdsOneBuild() {
        return false;
    }

    @Override
    public synchronized void discard(int build) throws IOException {
        IOUtils.close(pools.remove(build), confirmationPools.remove(build));
        Optional.ofNullable(builds.remove(build)).ifPresent(spareBuilds::push);
    }

    @Override
    public synchronized void close() throws IOException {
        for (int build : Stream.concat(pools.keySet().stream(), confirmationPools.keySet().stream())
                .toList()) {
            discard(build);
        }
    }
}
