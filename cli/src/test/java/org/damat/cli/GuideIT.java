package org.damat.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuideIT {
    private static Stream<String> blocks(String language, String page) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1));
    }

    @Test
    void theGuidesCommandsGiveTheOutputThatItShows(@TempDir Path folder) {
        Needs.program("cmake");
        Needs.program("make");
        String guide = Project.at(Project.HOME).read("docs/guide.md");
        List<String> shown = blocks("text", guide)
                .flatMap(String::lines)
                .map(line -> line.replace("...", ""))
                .filter(line -> !line.isBlank())
                .toList();

        String output = Project.at(folder)
                .shell("set -e; PATH=${damat%/*}:$PATH\n" + blocks("sh", guide).collect(joining()));

        assertThat(shown).hasSizeGreaterThan(10);
        assertThat(output).containsSubsequence(shown);
    }
}
