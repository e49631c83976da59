package org.damat.workspace.inputs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.probes.markers.SourceText;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.files.Workspace;

/** The user's C, C++ and Java files, for editing. */
public final class SourceFiles {
    private static final Pattern SOURCE = Pattern.compile("(?i).*\\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inc|ino|s|java)");

    private SourceFiles() {}

    public static boolean isSource(Path file) {
        return SOURCE.matcher(file.toString()).matches();
    }

    /** Changes all of the files or, if one has a problem, none. Returns those that changed. */
    public static List<Path> edit(
            Workspace workspace, List<Path> named, UnaryOperator<SourceText> edit, Runnable lastCheck)
            throws IOException {
        Problems problems = new Problems();
        Map<Path, String> edited = new LinkedHashMap<>();
        for (Path file : find(workspace, named)) {
            SourceText before = new SourceText(Problem.shownPath(file), Files.readString(file, ISO_8859_1));
            problems.attempt(() -> edit.apply(before))
                    .filter(after -> !after.equals(before))
                    .ifPresent(after -> edited.put(file, after.text()));
        }
        problems.refuseIfAny();
        lastCheck.run();
        for (Path file : edited.keySet()) {
            if (!Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString());
            }
        }
        for (Map.Entry<Path, String> file : edited.entrySet()) {
            replace(file.getKey(), file.getValue());
        }
        return List.copyOf(edited.keySet());
    }

    static SortedSet<Path> find(Workspace workspace, List<Path> named) throws IOException {
        InputFiles listing = new InputFiles(workspace);
        SortedSet<Path> files = new TreeSet<>();
        for (Path path : named) {
            if (!Files.exists(path)) {
                throw new Problem(path.toString(), "does not exist", "Name source files or their folders").refusal();
            }
            for (Path file : listing.filesUnder(path.toRealPath())) {
                if (isSource(file) || !Files.isDirectory(path)) {
                    files.add(file.toRealPath());
                }
            }
        }
        return files;
    }

    /** In one step, and with the old file's permissions. */
    private static void replace(Path file, String text) throws IOException {
        Path draft = OwnedFiles.freeName(file, ".damat");
        try {
            Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
            Files.writeString(draft, text, ISO_8859_1);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
