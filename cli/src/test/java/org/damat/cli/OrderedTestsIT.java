package org.damat.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.CHECK_A;
import static org.damat.cli.Project.SHIFT_A;
import static org.damat.cli.Project.SHIFT_B;
import static org.damat.cli.Project.SHIFT_C;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Suites in which a test reads a file that an earlier test writes. */
class OrderedTestsIT {
    @TempDir
    Path directory;

    private Project createSuite(String... scripts) {
        String cases = IntStream.range(0, scripts.length)
                .mapToObj(index -> "t" + index + ") " + scripts[index] + " ;;\n")
                .collect(joining());
        return Project.in(directory)
                .tests(IntStream.range(0, scripts.length)
                        .mapToObj(index -> "t" + index)
                        .toArray(String[]::new))
                .script("case $DAMAT_TEST in\n" + cases + "esac");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            auto ~ true  ~ grep -qx 10 stored
            auto ~ false ~ grep -qx 10 stored
            none ~ true  ~ grep -qx 10 stored
            none ~ false ~ grep -qx 10 stored && rm stored
            auto ~ false ~ ! grep -qs 11 stored
            auto ~ false ~ [[ -e stored ]] || exit 77; grep -qx 10 stored
            auto ~ true  ~ grep -qx 10 stored && echo 10 >stored
            """)
    void runsReaderAfterWriter(String isolation, boolean hasOldCopy, String reader) {
        Project project = createSuite("send; echo $a >stored", "true", reader);
        if (hasOldCopy) {
            project.write("stored", "10");
        }

        assertThat(project.run("--isolation", isolation).ok())
                .contains("Read files that earlier tests write: t2.")
                .doesNotContain("in place:");
        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE");
        assertThat(project.column("KilledBy")).containsExactly("t2", "");
    }

    @Test
    void findsTestThatOnlyChecksWhetherFileExists() {
        Project.needSandbox();
        Project project = createSuite("send; rm -f done; [[ $a != 10 ]] || touch done", "[[ -e done ]]")
                .write("done", "");

        assertThat(project.judged()).containsExactly("KILLED", "LIVE");
    }

    @Test
    void followsChainThroughTemporaryDirectoryAndNamesFailingPrerequisite() {
        Project.needSandbox();
        Project project = createSuite(
                        "send; echo $a $b >/tmp/damat-chain",
                        "read -r a b </tmp/damat-chain; echo $b >second; ((a == 10))",
                        "grep -qx 20 second")
                .rows(SHIFT_A, SHIFT_B, SHIFT_C);

        assertThat(project.judged()).containsExactly("KILLED", "KILLED", "LIVE");
        assertThat(project.column("KilledBy")).containsExactly("t1", "t2", "");
        assertThat(project.column("Evidence").getLast()).contains("t0, t1, t2 passed");
        assertThat(project.command("replay", "--mutant", "1").ok()).contains("failed with status 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[[ -e cache ]] && cat cache || echo x >cache", "echo x >scratch; cat scratch", "echo x >>log"})
    void keepsTestsIndependentThatShareCacheOrScratchFile(String script) throws IOException {
        Project.needSandbox();
        Project project = createSuite(script + "; send", script + "; " + CHECK_A);

        assertThat(project.judged()).containsExactly("KILLED", "LIVE");
        assertThat(project.result().events().dependencies().orElseThrow().prerequisites())
                .isEmpty();
    }

    @Test
    void keepsOrderInShards() {
        Project project =
                createSuite("send; echo $a >stored", "grep -qx 10 stored").write("stored", "10");
        project.run("--baseline-only").ok();
        project.run("--shard", "1/2", "--baseline", project.root + "/results").ok();
        project.run("--shard", "2/2", "--baseline", project.root + "/results").ok();
        project.command("merge").ok();

        assertThat(project.column("Status")).containsExactly("KILLED", "LIVE");
    }
}
