package org.damat.probes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.damat.faults.rule.Field;
import org.damat.probes.record.Applications;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;
import org.damat.probes.record.RecordFile;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTest {
    private static final String STRICT = " -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-align -Werror ";
    private static final String CROWD = " -pthread \"$SRC/crowd.c\" \"$SRC/elsewhere.c\" -o crowd";
    private static final String HELD = "1 1 1 4 4 4 7 ";
    private static final String UNCHANGED = "1 2 3 4 5 6 7 ";
    private static final List<String> ROWS = List.of(
            "M,0,1,INT,HV,,,,,,3",
            "M,0,1,INT,SS,,,,10,,",
            "M,2,1,INT,IV,,,,,,9",
            "M,0,2,DOUBLE,INV,-1,1,,,,",
            "M,0,1,FLOAT,ASA,,,1,1,,2",
            "M,0,1,BIN,BF,0,31,,,-1,3",
            "M,0,1,INT,FVAT,,,9999,1,,",
            "Unused,0,1,INT,SS,,,,0,,");

    @TempDir
    Path folder;

    private Probed program;

    @BeforeEach
    void writeTheHeader() throws IOException {
        program = Probed.in(folder, "int", 0, ROWS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcc -std=c99",
                "g++ -x c++ -std=c++11",
                "clang -std=c99 -Wnewline-eof",
                "clang++ -x c++ -std=c++11 -Wnewline-eof"
            })
    void everyBuildIsCleanAndCountsCallsAcrossFiles(String compiler) {
        Needs.program(compiler.split(" ")[0]);

        assertThat(program.compile(compiler + STRICT + "-O2 -DMUTATIONOPT=-2" + CROWD)
                        .run(0, 0, "./crowd")
                        .ok())
                .isEqualTo(HELD);
        assertThat(program.compile(compiler + STRICT + "-DMUTATIONOPT=0" + CROWD)
                        .run(1, 0, "./crowd")
                        .ok())
                .isEqualTo(HELD);
        assertThat(program.compile(compiler + STRICT + "-DMUTATIONOPT=-1" + CROWD)
                        .run(0, 0, "./crowd")
                        .ok())
                .isEqualTo(UNCHANGED);
        assertThat(program.compile(compiler + STRICT + CROWD)
                        .run(0, 0, "./crowd")
                        .ok())
                .isEqualTo(UNCHANGED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc -std=c99", "gcc", "g++ -x c++ -std=c++11", "clang -std=c99"})
    void theFuzzersHeaderIsCleanAndStillMutates(String compiler) throws IOException {
        Needs.program(compiler.split(" ")[0]);
        assertThat(program.forFuzzing()
                        .compile(compiler + STRICT + "-O2 -DMUTATIONOPT=-2" + CROWD)
                        .run(0, 0, "./crowd")
                        .ok())
                .isEqualTo(HELD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"char", "int8_t", "unsigned short", "uint64_t", "float", "double"})
    void aHeaderIsCleanForAnyBufferTypeEvenWithNoValidMutant(String bufferType) throws IOException {
        Probed.in(folder, bufferType, 0, List.of("M,0,1,INT,SS,,,,0,,"))
                .compile("gcc -std=c99 -O2 -DMUTATIONOPT=-2" + STRICT + "-c \"$SRC/one_probe.c\" -o out.o");

        assertThat(folder.resolve("out.o")).isNotEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcc -fsanitize=address,undefined",
                "gcc -fsanitize=thread",
                "clang -fsanitize=address,undefined",
                "clang -fsanitize=thread"
            })
    void sanitizersFindNothingWithThreadsOnAnyMutant(String compiler) throws IOException {
        // Older sanitizers fail at random under the wide address randomisation of newer kernels.
        String empty = "t=$(mktemp) && echo 'int main(){}' | " + compiler
                + " -x c - -o $t && setarch -R $t; s=$?; rm -f $t; exit $s";
        Needs.that(compiler + " works", empty);
        program.compile(compiler + " -fno-sanitize-recover=all -DMUTATIONOPT=-2" + CROWD);

        for (int mutant : IntStream.concat(IntStream.of(Identity.UNMUTATED), IntStream.range(0, ROWS.size()))
                .toArray()) {
            RecordFile record = program.record(mutant);
            assertThat(program.run(mutant, 0, "setarch", "-R", "./crowd", "threads")
                            .ok())
                    .isEmpty();
            assertThat(record.read().stamped()).isTrue();
        }
    }

    @Test
    void aSharedLibraryCountsCallsWithItsProgram() {
        program.compile("gcc -DMUTATIONOPT=-2 -shared -fPIC \"$SRC/elsewhere.c\" -o libelsewhere.so")
                .compile("gcc -DMUTATIONOPT=-2 -pthread \"$SRC/crowd.c\" ./libelsewhere.so -o crowd");

        assertThat(program.run(0, 0, "./crowd").ok()).isEqualTo(HELD);
    }

    @Test
    void aVectorIsBoundsChecked() {
        Needs.program("g++");
        program.compile("g++ -std=c++11 -DMUTATIONOPT=-2" + STRICT + "\"$SRC/vector.cpp\" -o vector");

        assertThat(program.run(2, 0, "./vector").ok()).isEqualTo("|1|11|119|");
    }

    @Test
    void aProbeThatIsOffAddsNoInstruction() throws IOException {
        program.compile("gcc -O2 -S \"$SRC/one_probe.c\" -o without.s")
                .compile("gcc -O2 -S -DPROBED \"$SRC/one_probe.c\" -o with.s");

        assertThat(folder.resolve("with.s")).hasSameTextualContentAs(folder.resolve("without.s"));
    }

    @Test
    void aMutantThatTheHeaderLacksDoesNotCompile() {
        assertThatThrownBy(() -> program.compile("gcc -DMUTATIONOPT=16" + CROWD))
                .hasMessageContaining("MUTATIONOPT is not a mutant");
    }

    @ParameterizedTest
    @CsvSource({"plain, 7", "child, 7", "kill, 1"})
    void theRecordHoldsTheFirstApplicationWhateverBecomesOfTheProcess(String mode, int count) throws IOException {
        RecordFile record = program.compile("gcc -DMUTATIONOPT=-2" + CROWD).record(1);
        program.run(1, 0, "./crowd", mode);

        Applications applications = record.read().applications();
        assertThat(applications.count()).isEqualTo(count);
        assertThat(applications.first()).satisfies(first -> {
            assertThat(List.of(first.before(), first.after())).containsExactly(1L, 11L);
            assertThat(Files.readAllLines(Path.of(first.file())).get(first.line() - 1))
                    .contains("mutate_FM_M(");
        });
    }

    @Test
    void observingLeavesDataAloneAndRecordsCallsRangesAndWhatWouldApply() throws IOException {
        RecordFile record = program.compile("gcc -DMUTATIONOPT=-2" + CROWD).record(Identity.UNMUTATED);

        assertThat(program.run(Identity.UNMUTATED, 0, "./crowd").ok()).isEqualTo(UNCHANGED);
        Observation seen = record.read().observation();
        Field field = program.table().items().get(0).field();
        assertThat(seen.calls()).isEqualTo(Map.of(0, 7L));
        assertThat(seen.wouldApply().stream()).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(List.of(
                        field.raw(seen.values().get(0).lowest()),
                        field.raw(seen.values().get(0).highest())))
                .containsExactly(1L, 7L);
    }

    @Test
    void anOrphanWithNoEnvironmentFindsItsMutantThroughItsSessionButOnlyInARecord() throws IOException {
        String[] orphan = {"setsid", "--wait", "bash", "-c", "( (sleep 0.2; exec env -i ./crowd) & ) | cat"};
        program.compile("gcc -DMUTATIONOPT=-2" + CROWD);

        assertThat(program.run(0, 0, orphan).ok()).isEqualTo(UNCHANGED);
        program.record(0);
        assertThat(program.run(0, 0, orphan).ok()).isEqualTo(HELD);
    }

    @Test
    void oneFileFromAnotherBuildIsFoundOut() throws IOException {
        program.compile("gcc -DMUTATIONOPT=3 -c \"$SRC/elsewhere.c\"")
                .compile("gcc -DMUTATIONOPT=-2 -pthread \"$SRC/crowd.c\" elsewhere.o -o crowd");
        RecordFile record = program.record(1);
        program.run(1, 0, "./crowd").ok();

        assertThat(record.read().otherIdentity())
                .isEqualTo(new Identity(program.table().hash(), Probed.BUILD_ID, 3));
    }
}
