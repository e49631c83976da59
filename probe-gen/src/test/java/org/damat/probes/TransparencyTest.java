package org.damat.probes;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.damat.probes.intercept.Interceptor;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Obstacle;
import org.damat.probes.record.ProbeRecord;
import org.damat.probes.record.RecordFile;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random sequences of calls, under the sanitizers. bench/interception.sh runs a million of them. */
class TransparencyTest {
    private static final Path SOURCES = Path.of("src/test/resources/transparency");
    private static final String GCC =
            "gcc -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all -DMUTATIONOPT=-2 ";
    private static final int FRAME_MUTANT_COUNT = 9;
    private static final int SEQUENCE_COUNT = 120;

    @TempDir
    static Path buildDirectory;

    private static Probed program;

    @TempDir
    Path directory;

    @BeforeAll
    static void build() throws IOException {
        Needs.that("gcc has AddressSanitizer", "echo 'int main(){}' | gcc -fsanitize=address -x c - -o /dev/null");
        program = Probed.withLayouts(buildDirectory, read("layouts.csv"), read("fault_model.csv"))
                // The tests share the library, and each has its links in a directory of its own.
                .intercepting(read("intercept.csv").replaceAll(",([tr]x\\.)", ",/proc/self/cwd/$1"), true)
                .compile(GCC + "-shared -fPIC FAQAS_intercept.c -o library.so")
                .compile(GCC + "-pthread \"$SRC/transparency/transparency.c\" -o transparency");
    }

    private static String read(String name) throws IOException {
        return Files.readString(SOURCES.resolve(name));
    }

    static IntStream getFrameMutants() {
        return IntStream.range(0, FRAME_MUTANT_COUNT);
    }

    /** Each selector has sequences of its own. The first of them has 1,000 descriptors if it is a multiple of 5,000. */
    private String runSequences(int selector, int expectedMutant, boolean isPreloaded) {
        Map<String, String> variables = Map.of(
                "DAMAT_MUTANT",
                "" + selector,
                "DAMAT_RECORD",
                "record",
                "LD_PRELOAD",
                isPreloaded ? buildDirectory + "/library.so" : "");
        List<String> command = List.of(
                buildDirectory + "/transparency", "" + expectedMutant, "" + 2500 * (selector + 2), "" + SEQUENCE_COUNT);
        return Program.start(directory, variables, command).end().ok();
    }

    private RecordFile createRecord(int selector) throws IOException {
        return new Probed(directory, program.table()).record(selector);
    }

    private ProbeRecord compareWithPlainProgram(int selector) throws IOException {
        RecordFile record = createRecord(selector);
        assertThat(runSequences(selector, FRAME_MUTANT_COUNT, true))
                .hasLineCount(SEQUENCE_COUNT)
                .isEqualTo(runSequences(selector, FRAME_MUTANT_COUNT, false));
        return record.read();
    }

    @Test
    void observingChangesNoResult() throws IOException {
        ProbeRecord record = compareWithPlainProgram(Identity.UNMUTATED);

        assertThat(requireNonNull(record.observation()).wouldApply().cardinality())
                .isEqualTo(FRAME_MUTANT_COUNT);
    }

    @Test
    void mutantOfAnotherModelChangesNoResult() throws IOException {
        assertThat(compareWithPlainProgram(FRAME_MUTANT_COUNT).applications().count())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 5})
    void nullMutantChangesNoResult(int mutant) throws IOException {
        assertThat(compareWithPlainProgram(program.table().mutants().size() + mutant)
                        .applications()
                        .count())
                .isPositive();
    }

    @ParameterizedTest
    @MethodSource("getFrameMutants")
    void receiverGetsWholeMutatedFramesHoweverCallsSplitThem(int mutant) throws IOException {
        RecordFile record = createRecord(mutant);

        assertThat(runSequences(mutant, mutant, true)).hasLineCount(SEQUENCE_COUNT);
        assertThat(record.read().applications().count()).isPositive();
        // The first two are those of terminals and files, and the third that of a datagram which is read in part.
        assertThat(record.read().applications().obstacles())
                .isSubsetOf(Obstacle.SPLIT_MESSAGE, Obstacle.FIXED_SIZE, Obstacle.UNREAD);
    }

    @Test
    void streamLogicNeedsNoDescriptor() throws IOException {
        String wrappers = Files.readString(buildDirectory.resolve(Interceptor.SOURCE));
        Files.writeString(
                directory.resolve("rows.c"),
                StringUtils.substringBefore(wrappers, "/* What the wrappers add") + "#endif\n");
        Path runtime =
                Path.of("src/main/resources/org/damat/probes/intercept/runtime").toAbsolutePath();
        Probed logic = new Probed(directory, program.table())
                .compile(GCC + "-I'" + runtime + "' -I'" + buildDirectory
                        + "' \"$SRC/transparency/stream_logic.c\" -o stream_logic");

        assertThat(getFrameMutants()
                        .mapToObj(mutant -> logic.run(mutant, 0, "./stream_logic", "" + mutant, "1000")
                                .ok()))
                .containsOnly("1000 sequences");
    }
}
