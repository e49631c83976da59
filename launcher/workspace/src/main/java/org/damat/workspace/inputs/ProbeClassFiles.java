package org.damat.workspace.inputs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.damat.faults.problem.Problem;
import org.damat.probes.jvm.ProbeClass;
import org.damat.probes.markers.SourceText;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;

/** Every copy of the Java probes' class in a project, as source or compiled. */
public final class ProbeClassFiles {
    private static final Pattern COMPILED =
            Pattern.compile(".*/" + ProbeClass.NAME.replace('.', '/') + "(\\$[\\w$]+)?\\.class", Pattern.DOTALL);

    private final Workspace workspace;
    private final List<Path> searched;
    private final SortedSet<Path> files;

    private ProbeClassFiles(Workspace workspace, List<Path> searched, SortedSet<Path> files) {
        this.workspace = workspace;
        this.searched = searched;
        this.files = files;
    }

    public static ProbeClassFiles find(Workspace workspace, List<Path> searched) throws IOException {
        InputFiles listing = new InputFiles(workspace);
        SortedSet<Path> files = new TreeSet<>();
        for (Path path : searched) {
            for (Path file : listing.filesUnder(path.toRealPath(), each -> isSource(each) || isCompiled(each))) {
                files.add(requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName()));
            }
        }
        return new ProbeClassFiles(workspace, searched, files);
    }

    private static boolean isSource(Path file) {
        return file.endsWith(ProbeClass.PATH);
    }

    private static boolean isCompiled(Path file) {
        return COMPILED.matcher(file.toString()).matches();
    }

    /** Returns what was deleted: a folder that held nothing else stands for its files. */
    public List<Path> deleteIfUnused(Consumer<String> notes) throws IOException {
        if (files.isEmpty()) {
            return List.of();
        }
        Optional<Path> caller = firstCaller();
        if (caller.isPresent()) {
            notes.accept("Kept the class " + ProbeClass.NAME + ", because " + Problem.shownPath(caller.get())
                    + " still uses it. Take the probes out of that file, then run this again.");
            return List.of();
        }
        if (!workspace.has(Workspace.CONFIGURE)) {
            notes.accept("Kept " + Problem.shownPath(files.last()) + ". To delete it too, add --workspace DIR.");
            return List.of();
        }
        List<Path> deleted = new ArrayList<>();
        try (WorkspaceLock lock = WorkspaceLock.acquire(workspace, notes)) {
            for (Path file : files) {
                if (isSource(file)) {
                    lock.files().withdraw(file);
                } else {
                    Files.delete(file);
                }
                if (Files.exists(file)) {
                    notes.accept("Kept " + Problem.shownPath(file)
                            + ", because it was edited or this workspace did not write it. Delete it by hand.");
                } else {
                    deleted.add(file);
                    deleteFolderIfEmpty(requireNonNull(file.getParent()), deleted);
                }
            }
        }
        return List.copyOf(deleted);
    }

    private static void deleteFolderIfEmpty(Path folder, List<Path> deleted) throws IOException {
        if (PathUtils.isEmptyDirectory(folder)) {
            Files.delete(folder);
            deleted.removeIf(file -> file.startsWith(folder));
            deleted.add(folder);
        }
    }

    private Optional<Path> firstCaller() throws IOException {
        for (Path file : SourceFiles.find(workspace, searched)) {
            if (file.toString().endsWith(".java")
                    && new SourceText(file.toString(), Files.readString(file, ISO_8859_1)).usesTheProbeClass()) {
                return Optional.of(file);
            }
        }
        return Optional.empty();
    }
}
