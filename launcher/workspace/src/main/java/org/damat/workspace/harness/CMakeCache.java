package org.damat.workspace.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The variables in the CMakeCache.txt of a build folder. */
public record CMakeCache(Map<String, String> variables) {
    public static final String FILE_NAME = "CMakeCache.txt";

    private static final Pattern ENTRY = Pattern.compile("(?m)^(\\w+):\\w+=(.*)$");

    public static CMakeCache of(Path build) throws IOException {
        Path file = build.resolve(FILE_NAME);
        String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        return new CMakeCache(ENTRY.matcher(text)
                .results()
                .collect(toMap(line -> line.group(1), line -> line.group(2), (first, _) -> first)));
    }

    public String get(String name) {
        return variables.getOrDefault(name, "");
    }

    /** Debug, Release or the like, if the folder holds several configurations. Otherwise it is empty. */
    public String defaultConfiguration() {
        String first = StringUtils.substringBefore(get("CMAKE_CONFIGURATION_TYPES"), ";");
        return StringUtils.defaultIfEmpty(get("CMAKE_DEFAULT_BUILD_TYPE"), first);
    }
}
