package org.damat.workspace.inputs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.workspace.files.OwnedFiles;
import org.damat.workspace.files.Workspace;

/** The files that globs name, from the workspace, with their digests. A folder stands for all that is in it. */
public final class InputFiles {
    private static final Pattern SPECIAL = Pattern.compile("[*?\\[\\]{}\\\\]");

    private final Workspace workspace;
    private final Map<Path, List<Path>> listings = new HashMap<>();
    private final Map<Path, String> digests = new HashMap<>();

    public InputFiles(Workspace workspace) {
        this.workspace = workspace;
    }

    /** A glob that matches just this text. */
    public static String literal(String text) {
        return SPECIAL.matcher(text).replaceAll("\\\\$0");
    }

    /** Digests by path. {@code where} is the setting that holds the glob. */
    public NavigableMap<Path, String> matching(String glob, String where) throws IOException {
        Matcher special = SPECIAL.matcher(glob);
        int fixed = special.find() ? glob.lastIndexOf('/', special.start()) + 1 : glob.length();
        Path base = workspace.root().resolve(glob.substring(0, fixed)).normalize();
        PathMatcher matcher = matcher(StringUtils.stripEnd(glob.substring(fixed), "/"), where);
        NavigableMap<Path, String> found = new TreeMap<>();
        for (Path file : filesUnder(base)) {
            if (Stream.iterate(base.relativize(file), Objects::nonNull, Path::getParent)
                    .anyMatch(matcher::matches)) {
                found.put(workspace.root().relativize(file), digest(file));
            }
        }
        return found;
    }

    /** The digests of all C, C++ and Java sources in those folders, by path from the workspace. */
    public NavigableMap<Path, String> sourcesUnder(List<Path> folders) throws IOException {
        NavigableMap<Path, String> found = new TreeMap<>();
        for (Path folder : folders) {
            for (Path file : filesUnder(folder)) {
                if (SourceFiles.isSource(file) && Files.isReadable(file)) {
                    found.put(workspace.root().relativize(file), digest(file));
                }
            }
        }
        return found;
    }

    private static PathMatcher matcher(String glob, String where) {
        try {
            // As in a shell, **/ may stand for no folder at all.
            return FileSystems.getDefault()
                    .getPathMatcher("glob:" + (glob.isEmpty() ? "**" : glob.replace("**/", "{**/,}")));
        } catch (PatternSyntaxException malformed) {
            throw new Problem(where, Problem.quote(glob) + " is not a glob", malformed.getDescription()).refusal();
        }
    }

    private String digest(Path file) throws IOException {
        if (!digests.containsKey(file)) {
            digests.put(file, OwnedFiles.digest(file));
        }
        return requireNonNull(digests.get(file));
    }

    public List<Path> filesUnder(Path base) throws IOException {
        if (!listings.containsKey(base)) {
            listings.put(base, filesUnder(base, file -> !ProbeFiles.isGenerated(file)));
        }
        return requireNonNull(listings.get(base));
    }

    List<Path> filesUnder(Path base, Predicate<Path> wanted) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(base, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused) {
                boolean ours = folder.equals(workspace.results()) || folder.equals(workspace.state());
                return ours || folder.endsWith(".git") ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && wanted.test(file)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path missing, IOException unused) {
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }
}
