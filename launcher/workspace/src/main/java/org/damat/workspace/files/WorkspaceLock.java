package org.damat.workspace.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import org.damat.faults.problem.Problem;

/** The right to write to a workspace. The system takes it back when the process ends, however it ends. */
public final class WorkspaceLock implements AutoCloseable {
    private final Workspace workspace;
    private final FileChannel channel;
    private final OwnedFiles files;

    private WorkspaceLock(Workspace workspace, FileChannel channel, OwnedFiles files) {
        this.workspace = workspace;
        this.channel = channel;
        this.files = files;
    }

    public static WorkspaceLock acquire(Workspace workspace, Consumer<String> notes) throws IOException {
        Files.createDirectories(workspace.lockFolder());
        FileChannel channel = FileChannel.open(
                workspace.lockFolder().resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw new Problem(
                            workspace.root().toString(),
                            "another damat is already running in this workspace",
                            "Wait for it, or stop it")
                    .refusal();
        }
        Path ignore = workspace.state().resolve(".gitignore");
        if (!Files.exists(ignore)) {
            Files.writeString(ignore, "*\n");
        }
        return new WorkspaceLock(workspace, channel, new OwnedFiles(workspace, notes));
    }

    public Workspace workspace() {
        return workspace;
    }

    public OwnedFiles files() {
        return files;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
