package org.damat.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.damat.testkit.Program;
import org.damat.workspace.settings.Setting;
import org.junit.jupiter.api.Test;

/** Keeps the manual and the product in step. */
class ManualTest {
    private static final Pattern COMMAND =
            Pattern.compile("(?m)(?:^|run: |script: |&& )(?:\\./)?damat ([a-z](?:'[^']*'|[^#&\\n])*)");
    private static final Pattern BLOCK = Pattern.compile("(?s)```(?:sh|yaml)\\n(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    private static List<Path> pages() {
        return Program.shell(Project.HOME, "ls *.md docs/*.md examples/*/README.md")
                .ok()
                .lines()
                .map(Project.HOME::resolve)
                .toList();
    }

    private static Stream<String> commands() {
        return pages().stream()
                .flatMap(page -> found(BLOCK, text(page)))
                .flatMap(block -> found(COMMAND, block.group(1)))
                .map(command -> command.group(1).replace("${{ matrix.k }}", "1"));
    }

    private static Stream<MatchResult> found(Pattern pattern, String text) {
        return pattern.matcher(text).results();
    }

    private static String text(Path page) {
        return Uncheck.get(() -> Files.readString(page));
    }

    @Test
    void everyCommandThatItShowsIsUnderstood() {
        assertThat(commands()).hasSizeGreaterThan(40).allSatisfy(command -> {
            String[] words = Program.shell(Project.HOME, "printf '%s\\n' " + command)
                    .ok()
                    .split("\n");
            assertThatCode(() -> Damat.withAllCommands().parseArgs(words)).doesNotThrowAnyException();
        });
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() {
        assertThat(pages())
                .allSatisfy(page -> found(LINK, text(page)).forEach(link -> {
                    Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                    assertThat(target).exists();
                    if (link.group(2) != null) {
                        assertThat(found(HEADING, text(target))
                                        .map(heading -> heading.group(1)
                                                .toLowerCase(Locale.ROOT)
                                                .replaceAll("[^a-z0-9 _-]", "")
                                                .replace(' ', '-')))
                                .contains(link.group(2));
                    }
                }));
    }

    @Test
    void everySettingIsInIt() {
        String manual = pages().stream().map(ManualTest::text).collect(joining());

        assertThat(Setting.values())
                .allMatch(
                        setting -> manual.contains("`" + setting.variable() + "`") || manual.contains(setting.flag()));
    }
}
