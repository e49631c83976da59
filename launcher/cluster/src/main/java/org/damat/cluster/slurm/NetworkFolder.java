package org.damat.cluster.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;

/** What a folder on a network file system may hide. */
final class NetworkFolder {
    /** NFS keeps what it knows of a folder for up to a minute (acdirmax). */
    private static final Duration OF_NFS = Duration.ofSeconds(70);

    private static final Set<String> LOCAL = Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "tmpfs", "overlay", "zfs");

    private NetworkFolder() {}

    /** For how long a file that another machine has made there may still seem to be missing. */
    static Duration cacheTime(Path folder) {
        try {
            return cacheTime(Files.getFileStore(folder).type());
        } catch (IOException unknown) {
            return OF_NFS;
        }
    }

    static Duration cacheTime(String fileSystem) {
        return LOCAL.contains(fileSystem) ? Duration.ZERO : OF_NFS;
    }
}
