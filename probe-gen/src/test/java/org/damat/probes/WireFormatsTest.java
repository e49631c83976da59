package org.damat.probes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.model.Mutant;
import org.damat.probes.header.Header;
import org.damat.probes.jvm.ProbeClass;
import org.damat.probes.record.Identity;
import org.damat.probes.record.RecordFile;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireFormatsTest {
    static final String STRICT = " -O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-align -Werror ";
    static final String TITLES =
            "FaultModel,DataItem,Span,Type,FaultClass,Min,Max,Delta,Value,ByteOrder,BitOffset,BitWidth,When,Occurrence\n";
    private static final String MODBUS_CRC = "M,-2,2,CRC-16/MODBUS,CHECKSUM,0,-3,,,LE";
    private static final String MEMBERS = """
            FaultModel,Member,Type,FaultClass,Threshold,Delta,Value,BitOffset,BitWidth,When
            M,id.pri,INT,SS,,1
            M,id.pri,INT,SS,,4
            M,id.trim,INT,VAT,-1,1
            M,mode,INT,IV,,,2,,,volts > 3 and id.pri & 2 != 0 and kind == 1
            M,mode,INT,IV,,,2,,,volts > 4 or value == 0
            M,data[1],UINT,SS,,1,,4,4
            M,volts,FLOAT,SS,,0.25
            M,angle,DOUBLE,VBT,-1,0.5
            """;

    @TempDir
    Path folder;

    private Probed program(String rows) throws IOException {
        return Probed.ofTable(folder, "uint8_t", 0, TITLES + rows.replace("~", "\n"))
                .compile("gcc -DMUTATIONOPT=-2 \"$SRC/frames.c\" -o frames");
    }

    private static String delivered(Probed program, int mutant, String frames) {
        return program.run(mutant, 0, ("./frames " + frames).split(" ")).ok().strip();
    }

    @Test
    void aShareOfTheCallsIsDrawn() throws IOException {
        String delivered = delivered(
                program("M,0,1,UINT,IV,,,,7,,,,,25%"), 0, "00 ".repeat(2000).strip());

        assertThat(StringUtils.countMatches(delivered, "07")).isBetween(430, 570);
    }

    @ParameterizedTest
    @CsvSource({
        "CRC-8/SMBUS, F4",
        "CRC-16/MODBUS, 4B37",
        "CRC-16/CCITT-FALSE, 29B1",
        "CRC-16/XMODEM, 31C3",
        "CRC-32, CBF43926",
        "CRC-32C, E3069283",
        "SUM8, DD",
        "XOR8, 31",
        "INTERNET, F62A"
    })
    void eachChecksumGivesItsCheckValueInJavaAndInC(String name, String check) throws IOException {
        int bytes = check.length() / 2;
        Probed program = program(
                "M,0,1,UINT,SS,,,1~M,0,1,UINT,SS,,,-1~M,-" + bytes + ",," + name + ",CHECKSUM,0,-" + (bytes + 1));
        Predicate<byte[]> isRight =
                ProbeClass.checker(program.table().models().get(0).checksums().get(0));
        String standard = "313233343536373839" + check;
        String shifted = delivered(program, 1, standard);

        assertThat(isRight)
                .accepts(HexFormat.of().parseHex(standard), HexFormat.of().parseHex(shifted))
                .rejects(HexFormat.of().parseHex("303233343536373839" + check));
        assertThat(delivered(program, 0, shifted)).isEqualTo(standard);
    }

    @Test
    void aChecksumIsKeptRightOnlyIfItWasRightAndIsNotTheTarget() throws IOException {
        Probed program = program("M,1,1,UINT,IV,,,,3~" + MODBUS_CRC + "~M,-1,1,UINT,SS,,,1");

        assertThat(delivered(program, 0, "1104006B0003C347 1104006B00030000"))
                .isEqualTo("1103006B00037687 1103006B00030000");
        assertThat(delivered(program, 1, "1103006B00037687")).isEqualTo("1103006B00037688");
    }

    @Test
    void aChecksumMayCoverItselfOrAnotherInAnyOrder() throws IOException {
        // An IPv4 header, whose time to live goes from 0x41 to 0x40, under a sum of everything.
        Probed program = program("M,8,1,UINT,SS,,,-1~M,-1,1,SUM8,CHECKSUM,0,-2~M,10,2,INTERNET,CHECKSUM,0,19");

        assertThat(delivered(program, 0, "45000073000040004111B761C0A80001C0A800C7FA"))
                .isEqualTo("45000073000040004011B861C0A80001C0A800C7FA");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bare | M,,,,DROP",
                "ignore | M,,,,DROP",
                "ignore | M,,,,TRUNCATE",
                "bare | M,0,1,UINT,SS,,,1~" + MODBUS_CRC
            })
    void whatTheCallerCannotCarryOutIsNeverApplied(String how, String rows) throws IOException {
        Probed program = program(rows);
        RecordFile record = program.record(0);

        assertThat(program.run(0, 0, "env", "HOW=" + how, "./frames", "1103006B00037687")
                        .ok())
                .isEqualTo("1103006B00037687 ");
        assertThat(record.read().applications().count()).isZero();
        assertThat(program
                        .recorded(Identity.UNMUTATED, "env", "HOW=" + how, "./frames", "1103006B00037687")
                        .observation()
                        .wouldApply()
                        .stream())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc -std=c99", "g++ -x c++ -std=c++11", "clang -std=c99", "clang++ -x c++ -std=c++11"})
    void membersOfEveryKindAreMutatedAndJudgedByReadingThemBack(String compiler) throws IOException {
        Needs.program(compiler.split(" ")[0]);
        Probed program =
                Probed.ofTable(folder, "", 3, MEMBERS).compile(compiler + STRICT + "\"$SRC/members.c\" -o off");
        program.compile(compiler + STRICT + "-DMUTATIONOPT=-2 \"$SRC/members.c\" -o members");
        List<String> outcomes = new ArrayList<>();
        for (Mutant mutant : program.table().mutants()) {
            RecordFile record = program.record(mutant.id());
            outcomes.add(program.run(mutant.id(), 0, "./members").ok() + " x"
                    + record.read().applications().count());
        }

        assertThat(program.run(0, 0, "./off").ok()).isEqualTo("2 -3 1 9 3.5 -0.25");
        assertThat(outcomes)
                .containsExactly(
                        "3 -3 1 9 3.5 -0.25 x1",
                        "2 -3 1 9 3.5 -0.25 x0",
                        "2 0 1 9 3.5 -0.25 x1",
                        "2 -3 2 9 3.5 -0.25 x1",
                        "2 -3 1 9 3.5 -0.25 x0",
                        "2 -3 1 25 3.5 -0.25 x1",
                        "2 -3 1 9 3.75 -0.25 x1",
                        "2 -3 1 9 3.5 -1.5 x1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc -std=c99", "g++ -x c++ -std=c++11", "clang -std=c99", "clang++ -x c++ -std=c++11"})
    void aHeaderWithEveryFeatureIsCleanAndStaysInsideShortFrames(String compiler) throws IOException {
        Needs.that(
                compiler + " has sanitizers",
                "echo 'int main(){}' | " + compiler.split(" ")[0]
                        + " -fsanitize=address,undefined -x c - -o /dev/null");
        String rows = "M,3,2,UINT,INV,0,99,,,LE,,,[6] == 0 or [-3] > 1,50%~M,-4,2,INT,HV,,,,2~"
                + "M,0,1,UINT,SS,,,1~M,,,,REPLAY~M,,,,TRUNCATE,,,,3~";
        Probed program = Probed.ofTable(folder, "uint8_t", 0, TITLES + (rows + MODBUS_CRC).replace("~", "\n"));
        program.compile(compiler + STRICT + "\"$SRC/frames.c\" -o frames")
                .compile(compiler + STRICT + "-DMUTATIONOPT=3 \"$SRC/frames.c\" -o frames");
        program.compile(
                compiler + STRICT + "-O0 -fsanitize=address,undefined -fno-sanitize-recover=all -DMUTATIONOPT=-2"
                        + " \"$SRC/frames.c\" -o frames");

        for (int mutant : new int[] {Identity.UNMUTATED, 0, 1, 2, 3, 4}) {
            program.record(mutant);
            assertThat(program.run(
                                    mutant,
                                    0,
                                    "setarch",
                                    "-R",
                                    "./frames",
                                    "01",
                                    "0102",
                                    "01020304",
                                    "1103006B00037687",
                                    "AB".repeat(5000),
                                    "01")
                            .ok())
                    .matches("[0-9A-F ]+");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"volts,INT", "mode,FLOAT"})
    void aMemberOfTheWrongKindDoesNotCompile(String member) throws IOException {
        Probed program =
                Probed.ofTable(folder, "", 0, "Member,Type,FaultModel,FaultClass,Delta\n" + member + ",M,SS,1");

        assertThatThrownBy(() -> program.compile("gcc -DMUTATIONOPT=-2 \"$SRC/members.c\""))
                .hasMessageContaining("needs_Type_FLOAT");
    }

    @Test
    void aHexNumberInAConditionIsABitPatternOnSignedElements() throws IOException {
        Probed program =
                Probed.ofTable(folder, "int8_t", 0, TITLES + "M,1,1,INT,IV,,,,7,,,,[0] == 0xAA and value < 0x10");

        assertThat(program.withDriver()
                        .mutate(List.of(new long[] {0xAA, 0xFF}), 0)
                        .get(0)
                        .get(0))
                .containsExactly(0xAA, 7);
    }

    @Test
    void modelsWithDifferentElementsShareAHeader() throws IOException {
        String table = "FaultModel,BufferType,DataItem,Span,Type,FaultClass,Delta,ByteOrder\n"
                + "M,uint16_t,1,2,UINT,SS,1,LE\nN,,0,1,DOUBLE,SS,1";

        List<List<long[]>> outputs =
                Probed.ofTable(folder, "double", 0, table).withDriver().mutate(List.of(new long[] {5, 0xFFFF, 7}), 0);

        assertThat(outputs.get(0).get(0)).containsExactly(5, 0, 8);
    }

    @Test
    void aPlainTableGetsNoneOfThatCode() throws IOException {
        Probed.in(folder, "int", 0, List.of("M,0,1,INT,SS,,,,1,,"));

        assertThat(folder.resolve(Header.FILE_NAME))
                .content()
                .doesNotContain("damat_take_in", "damat_holds", "damat_exchange", "damat_read_back");
    }
}
