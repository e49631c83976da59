package org.damat.probes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.damat.probes.record.Identity;
import org.damat.probes.record.ProbeRecord;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What the compiler can tell of a probe's argument: whether it is const, how long it is, and its members' types. */
@ParameterizedClass
@ValueSource(
        strings = {
            "gcc -std=c99",
            "gcc -std=c11",
            "g++ -x c++ -std=c++11",
            "clang -std=c99",
            "clang++ -x c++ -std=c++11"
        })
class ArgumentsTest {
    private static final String MEMBER_TITLES =
            "FaultModel,Member,Type,FaultClass,Value,Threshold,Delta,Min,Max,State,BitOffset,BitWidth,When\n";
    private static final String STRUCT = """
            enum mode { SAFE, BOOST };
            struct all {
              uint8_t level, data[4], grid[2][2]; int8_t trim; unsigned pri : 2; signed tilt : 4; uint64_t wide;
              int64_t offset; bool armed; enum mode mode; float volts; uint8_t tail[1];
            };
            void pass(struct all *message) { mutate_FM_M(message); }
            """;

    private final String compiler;

    @TempDir
    Path folder;

    ArgumentsTest(String compiler) {
        this.compiler = compiler;
    }

    @BeforeEach
    void needTheCompiler() {
        Needs.program(compiler.split(" ")[0]);
    }

    private void compile(String table, String code, String flags) throws IOException {
        Files.writeString(
                folder.resolve("code.c"),
                "#include <stdbool.h>\n#include \"FAQAS_dataDrivenMutator.h\"\n" + code + "\n");
        Probed.ofTable(folder, "uint8_t", 0, table).compile(compiler + " -fsyntax-only code.c " + flags);
    }

    @Test
    void aConstMessageCompilesOnlyWithProbesOff() throws IOException {
        String table = "FaultModel,DataItem,Span,Member,Type,FaultClass,Delta\nM,0,1,,INT,SS,1\nS,,,level,INT,SS,1";
        String start = "struct s { int level; }; void pass(const uint8_t *bytes, const struct s *whole) { ";
        for (String call : List.of("mutate_FM_M(bytes)", "mutate_FM_M_n(bytes, 1)", "mutate_FM_S(whole)")) {
            assertThatThrownBy(() -> compile(table, start + call + "; }", "-DMUTATIONOPT=-2"))
                    .hasMessageFindingMatch("(?i)probe.a.copy");
        }
        compile(table, start + "mutate_FM_M(bytes); mutate_FM_S(whole); }", "-DMUTATIONOPT=-1");
    }

    @Test
    void anItemPastTheEndOfAnArrayIsNeitherReadNorChanged() throws IOException {
        for (String level : List.of("-O0 -fsanitize=address", "-O2")) {
            Probed program = Probed.in(folder, "uint8_t", 0, List.of("M,2,1,INT,SS,,,,1,,"))
                    .compile(compiler + WireFormatsTest.STRICT + level
                            + " -DMUTATIONOPT=-2 \"$SRC/arrays.c\" -o arrays");

            program.recorded(Identity.UNMUTATED, Program.Ended::ok, "setarch", "-R", "./arrays");
            ProbeRecord record = program.recorded(0, "setarch", "-R", "./arrays");
            assertThat(record.applications().tooShort()).isEqualTo(7);
            assertThat(program.run(0, 0, "setarch", "-R", "./arrays").ok()).isEqualTo("0000 11111");
        }
    }

    @Test
    void aRowThatItsMemberCannotServeIsNamedByTheCompiler() {
        List<String> rows = List.of(
                "level,INT,IV,256",
                "level,INT,VAT,,255,2",
                "level,INT,VBT,,0,1",
                "level,INT,FVAT,,257,9",
                "level,INT,INV,,,,0,259",
                "level,BIN,BF,1,,,0,8,-1",
                "level,UINT,SS,,,1,,,,6,4",
                "trim,INT,IV,128",
                "trim,INT,IV,0x100",
                "pri,INT,IV,4",
                "pri,INT,IV,-1",
                "tilt,INT,IV,8",
                "tilt,INT,IV,-9",
                "wide,INT,IV,-1",
                "offset,UINT,IV,9223372036854775808",
                "armed,INT,IV,2",
                "volts,DOUBLE,IV,1e300",
                "data[4],INT,IV,1",
                "grid[1][2],INT,IV,1",
                "level,INT,IV,1,,,,,,,,data[100000000] == 1");
        String table = MEMBER_TITLES + "M," + String.join("\nM,", rows);

        assertThatThrownBy(() -> compile(
                        table, STRUCT, "-DMUTATIONOPT=-2" + (compiler.startsWith("clang") ? " -ferror-limit=0" : "")))
                .satisfies(refused -> IntStream.range(2, 2 + rows.size())
                        .forEach(line -> assertThat(refused.getMessage()).containsPattern("(?i)line." + line + ".of")));
    }

    @Test
    void rowsAtTheEdgesOfTheirMembersCompileCleanly() throws IOException {
        String rows = """
                M,level,INT,VAT,,254,1
                M,level,BIN,BF,1,,,0,7,-1
                M,level,UINT,IV,15,,,,,,4
                M,trim,INT,INV,,,,-128,127
                M,trim,INT,IV,0xFF
                M,trim,SINT,IV,-1,,,,,,0,8
                M,pri,INT,IV,3
                M,pri,BIN,BF,1,,,0,1,-1
                M,tilt,INT,INV,,,,-8,7
                M,tilt,INT,IV,0xF
                M,wide,UINT,IV,18446744073709551615
                M,wide,INT,IV,0xFFFFFFFFFFFFFFFF
                M,offset,INT,IV,-9223372036854775808
                M,armed,INT,IV,1
                M,mode,INT,IV,99
                M,volts,DOUBLE,IV,0.1
                M,volts,FLOAT,IV,0x7FC00000
                M,grid[1][1],INT,IV,1,,,,,,,,data[3] == 1
                """;

        compile(MEMBER_TITLES + rows, STRUCT, WireFormatsTest.STRICT + "-DMUTATIONOPT=-2");
    }
}
