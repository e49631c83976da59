package org.damat.execution.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The folders that executions may write to, none inside another of its kind. */
public record PrivateFolders(List<Path> roots, List<Path> temporary, List<Path> home) {
    /** {@code named} are the folders that the settings name. */
    public static PrivateFolders of(List<Path> named, Map<String, String> environment) {
        Stream<Path> roots =
                named.stream().flatMap(folder -> Stream.concat(Stream.of(folder), workTreesAround(folder)));
        List<Path> temporary = existing("/tmp", "/var/tmp", environment.get("TMPDIR"));
        return new PrivateFolders(outermost(roots.toList()), temporary, existing(environment.get("HOME")));
    }

    private static Stream<Path> workTreesAround(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(above -> above.getParent() != null && Files.exists(above.resolve(".git")));
    }

    private static List<Path> existing(@Nullable String... names) {
        List<Path> found = new ArrayList<>();
        for (String name : names) {
            try {
                if (name != null && name.startsWith("/") && Files.isDirectory(Path.of(name))) {
                    found.add(Path.of(name).toRealPath());
                }
            } catch (IOException unreachable) {
                // What we cannot reach, the tests cannot either.
            }
        }
        return found.stream().filter(folder -> folder.getParent() != null).toList();
    }

    static List<Path> outermost(List<Path> folders) {
        return folders.stream()
                .distinct()
                .filter(folder ->
                        folders.stream().noneMatch(other -> !other.equals(folder) && folder.startsWith(other)))
                .toList();
    }

    /** An overlay would hide what is mounted beneath its folder, or be refused for it. */
    static boolean hasMountBeneath(Path folder) throws IOException {
        String prefix = folder.toString().replace("\\", "\\134").replace(" ", "\\040") + "/";
        return new String(Files.readAllBytes(Path.of("/proc/self/mountinfo")), UTF_8)
                .lines()
                .anyMatch(line -> StringUtils.split(line, ' ')[4].startsWith(prefix));
    }
}
