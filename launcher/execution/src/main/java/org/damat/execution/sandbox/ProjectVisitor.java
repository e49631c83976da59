package org.damat.execution.sandbox;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import org.damat.workspace.files.Workspace;

/** Walks the project's folders, without our scratch files and logs, the inside of .git, or what we may not read. */
abstract class ProjectVisitor extends SimpleFileVisitor<Path> {
    private final Workspace workspace;
    private boolean hasSkippedFiles;

    ProjectVisitor(Workspace workspace) {
        this.workspace = workspace;
    }

    boolean hasSkippedFiles() {
        return hasSkippedFiles;
    }

    /** Returns whether to go on. */
    abstract boolean visit(Path path, BasicFileAttributes attributes) throws IOException;

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
        if (workspace.isOurs(folder)) {
            return FileVisitResult.SKIP_SUBTREE;
        }
        if (!visit(folder, attributes)) {
            return FileVisitResult.TERMINATE;
        }
        return folder.endsWith(".git") ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        boolean copyable = attributes.isSymbolicLink() || (attributes.isRegularFile() && Files.isReadable(file));
        hasSkippedFiles |= !copyable;
        return !copyable || visit(file, attributes) ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
        return FileVisitResult.CONTINUE;
    }
}
