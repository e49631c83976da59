package org.damat.cli.setup;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;

/** Where the script that started us says that damat is. */
public final class Installation {
    private Installation() {}

    /** The folder with the ready workspace, the examples and the catalogue. */
    static Path home() {
        return Path.of(System.getProperty("damat.home", "."));
    }

    public static Path script() {
        return Path.of(System.getProperty("damat.script", "damat"));
    }

    /** The one in that folder that the user means; {@code flag} is what named it. */
    static Path choose(String folder, String glob, String name, String flag) throws IOException {
        Map<String, Path> known = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(home().resolve(folder), glob)) {
            files.forEach(file -> known.put(FilenameUtils.getBaseName(file.toString()), file));
        }
        return known.entrySet().stream()
                .filter(each -> Spelling.plain(each.getKey()).equals(Spelling.plain(name)))
                .findFirst()
                .orElseThrow(() -> new Problem(
                                flag,
                                Problem.quote(name) + " is not in the "
                                        + StringUtils.substringAfterLast("/" + folder, "/"),
                                Spelling.suggest(name, List.copyOf(known.keySet())))
                        .refusal())
                .getValue();
    }
}
