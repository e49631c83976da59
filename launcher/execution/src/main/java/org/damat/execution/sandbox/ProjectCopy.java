package org.damat.execution.sandbox;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.workspace.files.Folders;
import org.damat.workspace.files.Workspace;

/** A private copy of the project's folders, with the same times, so that make finds nothing to do in it. */
public final class ProjectCopy {
    /** Any change to a file changes its ctime. A folder's times change with its content, which is compared anyway. */
    private static final String OF_A_FILE = "unix:mode,size,ctime,lastModifiedTime";

    private static final String OF_A_FOLDER = "unix:mode";

    private record Copied(Path source, BasicFileAttributes attributes, Map<String, Object> asNew) {}

    private final Path folder;
    private final List<Path> roots;
    private final List<Path> gitFolders = new ArrayList<>();

    /** By path in the copy, each folder before its content. */
    private final Map<Path, Copied> entries = new LinkedHashMap<>();

    /** Copies the roots as {@code source} maps them: from themselves, or from another copy. */
    public ProjectCopy(Path folder, List<Path> roots, UnaryOperator<Path> source, Workspace workspace)
            throws IOException {
        this.folder = Files.createDirectories(folder);
        this.roots = roots;
        for (Path root : roots) {
            Path from = source.apply(root);
            Files.walkFileTree(from, new ProjectVisitor(workspace) {
                @Override
                boolean visit(Path path, BasicFileAttributes attributes) throws IOException {
                    Path real = root.resolve(from.relativize(path));
                    if (attributes.isDirectory() && path.endsWith(".git")) {
                        gitFolders.add(real);
                    }
                    entries.put(locate(real), copy(path, locate(real), attributes));
                    return true;
                }
            });
        }
    }

    private static Copied copy(Path from, Path to, BasicFileAttributes attributes) throws IOException {
        Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
        if (!attributes.isSymbolicLink()) {
            // Outside a sandbox, root may write to any file, and scripts rely on that.
            if (attributes.isDirectory() || FolderScan.isRoot()) {
                Files.setAttribute(to, "unix:uid", (int) FolderScan.USER.getUid());
                Files.setAttribute(to, "unix:gid", (int) FolderScan.USER.getGid());
                Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(from);
                permissions.add(PosixFilePermission.OWNER_WRITE);
                Files.setPosixFilePermissions(to, permissions);
            }
            Files.setLastModifiedTime(to, attributes.lastModifiedTime());
        }
        return new Copied(from, attributes, state(to, attributes));
    }

    private static Map<String, Object> state(Path path, BasicFileAttributes kind) throws IOException {
        return Files.readAttributes(path, kind.isDirectory() ? OF_A_FOLDER : OF_A_FILE, LinkOption.NOFOLLOW_LINKS);
    }

    /**
     * Removes whatever was added or changed since it was made, and copies again what is then missing. Returns whether
     * all was as new.
     */
    public boolean restore() throws IOException {
        Set<Path> intact = new HashSet<>();
        boolean added = removeChanges(folder, intact);
        for (Map.Entry<Path, Copied> entry : entries.entrySet()) {
            if (!intact.contains(entry.getKey())) {
                entry.setValue(copy(
                        entry.getValue().source(),
                        entry.getKey(),
                        entry.getValue().attributes()));
            }
        }
        return !added && intact.size() == entries.size();
    }

    /** Returns whether it removed anything. */
    private boolean removeChanges(Path parent, Set<Path> intact) throws IOException {
        boolean removed = false;
        try (DirectoryStream<Path> children = Files.newDirectoryStream(parent)) {
            for (Path child : children) {
                Copied copied = entries.get(child);
                if (copied != null && copied.asNew().equals(state(child, copied.attributes()))) {
                    intact.add(child);
                    removed |= copied.attributes().isDirectory() && removeChanges(child, intact);
                } else {
                    Folders.delete(child);
                    removed = true;
                }
            }
        }
        return removed;
    }

    public Path folder() {
        return folder;
    }

    /** Where a path in one of the roots is in this copy. */
    public Path locate(Path real) {
        int number = IntStream.range(0, roots.size())
                .filter(at -> real.startsWith(roots.get(at)))
                .findFirst()
                .orElseThrow();
        return folder.resolve(Integer.toString(number))
                .resolve(roots.get(number).relativize(real));
    }

    /** This copy in place of the roots. */
    List<Sandbox.Mount> mounts(Sandbox.Access access, Sandbox.Access gitAccess) {
        // A repository is large and seldom written, so it is not copied.
        return Stream.concat(
                        roots.stream().map(root -> new Sandbox.Mount(locate(root), root, access)),
                        gitFolders.stream().map(git -> new Sandbox.Mount(git, git, gitAccess)))
                .toList();
    }
}
