package org.damat.execution.sandbox;

import static java.util.Objects.requireNonNull;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.damat.workspace.files.Workspace;

/**
 * The size of the roots, and whether an overlay would let a test write where it can write outside one.
 *
 * @param whole whether the survey reached the end
 * @param hasSpecialFiles whether there is a file that cannot be copied, such as a socket
 */
public record FolderScan(long bytes, int fileCount, boolean whole, boolean suitsOverlay, boolean hasSpecialFiles) {
    static final UnixSystem USER = new UnixSystem();

    private static final int OWNER_WRITE = 0x80;

    public static boolean isRoot() {
        return USER.getUid() == 0;
    }

    /** Whether an overlay on {@code top} holds the folder, and can copy up all that lies between the two. */
    static boolean isWritableThrough(Path top, Path folder) {
        return folder.startsWith(top)
                && Stream.iterate(folder, each -> !each.equals(top), Path::getParent)
                        .allMatch(each -> Uncheck.get(() -> isWritableInAnOverlay(each)));
    }

    static FolderScan of(List<Path> roots, Workspace workspace, int mostFiles) throws IOException {
        var visitor = new ProjectVisitor(workspace) {
            long bytes;
            int files;
            boolean suits = true;

            @Override
            boolean visit(Path path, BasicFileAttributes attributes) throws IOException {
                bytes += Math.max(attributes.size(), 4096);
                suits = suits && isWritableInAnOverlay(path);
                return ++files <= mostFiles;
            }
        };
        for (Path root : roots) {
            Files.walkFileTree(root, visitor);
        }
        return new FolderScan(
                visitor.bytes, visitor.files, visitor.files <= mostFiles, visitor.suits, visitor.hasSkippedFiles());
    }

    /** An overlay cannot copy up a file of another owner or group, and in a sandbox root obeys permissions. */
    private static boolean isWritableInAnOverlay(Path path) throws IOException {
        Map<String, Object> file = Files.readAttributes(path, "unix:uid,gid,mode", LinkOption.NOFOLLOW_LINKS);
        boolean ours = Objects.equals(file.get("uid"), (int) USER.getUid())
                && Objects.equals(file.get("gid"), (int) USER.getGid());
        return ours && (!isRoot() || ((int) requireNonNull(file.get("mode")) & OWNER_WRITE) != 0);
    }
}
