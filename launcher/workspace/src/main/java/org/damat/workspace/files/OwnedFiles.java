package org.damat.workspace.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Writes our files among the user's. It notes the digest of each, so that a file which we did not write, or which was
 * edited since, is moved to a backup before it is replaced.
 */
public final class OwnedFiles {
    /** Writes a file's content. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Workspace workspace;
    private final Consumer<String> notes;

    OwnedFiles(Workspace workspace, Consumer<String> notes) {
        this.workspace = workspace;
        this.notes = notes;
    }

    public void write(Path file, String text) throws IOException {
        write(file, out -> out.write(text.getBytes(UTF_8)));
    }

    /** Replaces the file in one step: whatever goes wrong, the old one or the new one is there whole. */
    public void write(Path file, Content content) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        Path draft = file.resolveSibling("." + file.getFileName() + ".new");
        try {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                content.writeTo(out);
            }
            String digest = digest(draft);
            if (Files.exists(file) && !isOurs(file, digest)) {
                backUp(file);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            Files.writeString(note(file), digest);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Whether damat wrote the file, and nobody has edited it since. */
    public boolean isAsWritten(Path file) throws IOException {
        return isOurs(file, "");
    }

    /** Removes a file of ours that is out of date. One that is the user's stays. */
    public void withdraw(Path file) throws IOException {
        if (isAsWritten(file)) {
            Files.delete(file);
        }
    }

    /** Moves a file or folder aside, to a name that is not in use. */
    public void backUp(Path file) throws IOException {
        Path backup = freeName(file, ".bak");
        Files.move(file, backup);
        notes.accept("Kept " + workspace.root().relativize(file) + ", which damat did not write, as "
                + backup.getFileName() + ".");
    }

    /** The path with that ending, and with a number before it if need be. */
    public static Path freeName(Path start, String ending) {
        Path free = start.resolveSibling(start.getFileName() + ending);
        for (int number = 2; Files.exists(free, LinkOption.NOFOLLOW_LINKS); number++) {
            free = start.resolveSibling(start.getFileName() + "." + number + ending);
        }
        return free;
    }

    private boolean isOurs(Path file, String newDigest) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        String digest = digest(file);
        return digest.equals(newDigest) || (Files.exists(note(file)) && digest.equals(Files.readString(note(file))));
    }

    private Path note(Path file) throws IOException {
        Path folder = Files.createDirectories(workspace.state().resolve("written"));
        return folder.resolve(
                DigestUtils.sha256Hex(workspace.root().relativize(file).toString()));
    }

    public static String digest(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(in);
        }
    }
}
