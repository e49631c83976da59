package org.damat.workspace.files;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.file.PathUtils;

/** Emptying and removing the folders that scripts have written to. */
public final class Folders {
    private Folders() {}

    public static boolean isEmpty(Path folder) throws IOException {
        return !Files.exists(folder) || (Files.isDirectory(folder) && PathUtils.isEmptyDirectory(folder));
    }

    /** Follows no link, and is not stopped by a folder that a script made read-only. */
    public static void delete(Path path) throws IOException {
        // One call removes a file, a link or an empty folder.
        if (path.toFile().delete()) {
            return;
        }
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            empty(path);
        }
        Files.deleteIfExists(path);
    }

    /** Removes all that is in the folder, if it is there. */
    public static void empty(Path folder) throws IOException {
        try (DirectoryStream<Path> inside = Files.newDirectoryStream(folder)) {
            for (Path child : inside) {
                delete(child);
            }
        } catch (NoSuchFileException gone) {
            // A script has removed it.
        }
    }
}
