package org.damat.probes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What damat writes builds under the warnings that strict projects turn into errors. */
class WarningsTest {
    private static final String ANY =
            " -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wpadded"
                    + " -Winline -Wcast-qual -Wcast-align -Wdouble-promotion -Wfloat-equal -Wundef -Wswitch-enum -Wswitch-default"
                    + " -Wredundant-decls -Wmissing-declarations -Wvla -Wformat=2 -Wwrite-strings -Wpointer-arith ";
    private static final String C = " -Wdeclaration-after-statement -Wbad-function-cast -Wstrict-prototypes"
            + " -Wmissing-prototypes -Wc++-compat -Waggregate-return";
    private static final String CPP = " -x c++ -std=c++11 -Wold-style-cast -Wzero-as-null-pointer-constant";
    private static final String CLANG = " -Wcomma -Wused-but-marked-unused -Wextra-semi-stmt -Wunreachable-code";
    private static final String PROGRAM = " -c \"$SRC/every_probe.c\"";

    @TempDir
    Path folder;

    private Probed program;

    @BeforeEach
    void writeAHeaderWithEveryPartOfTheRuntime() throws IOException {
        program = Probed.ofTable(folder, "uint8_t", 0, """
                FaultModel,DataItem,Span,Member,Type,FaultClass,Min,Max,Delta,Value,Occurrence,When
                M,0,1,,UINT,SS,,,1,,2,[1] == 3
                M,0,4,,FLOAT,INV,0,1
                M,,,,,REPLAY
                M,,,,,DELAY,,,,5
                M,-2,2,,CRC-16/MODBUS,CHECKSUM,0,-3
                Packet,,,angle,DOUBLE,SS,,,1
                Packet,,,volts,FLOAT,SS,,,1
                Packet,,,mode,UINT,IV,,,,3
                Packet,,,trim[1],INT,IV,,,,-3""").forFuzzing();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcc -std=c99 -Wunsuffixed-float-constants -Wjump-misses-init" + C,
                "g++ -Wuseless-cast -Wlogical-op" + CPP,
                "clang -std=c11" + C + CLANG,
                "clang++" + CPP + CLANG
            })
    void theHeaderItsCallsAndTheWrappersGiveNoWarning(String compiler) throws IOException {
        Needs.program(compiler.split(" ")[0]);

        program.intercepting("Function,FaultModels,Path\nsendto,M,wire\nrecvfrom,M,wire", false)
                .compile(compiler + ANY + "-Os -DMUTATIONOPT=-2" + PROGRAM)
                .compile(compiler + ANY + "-DMUTATIONOPT=-2 -c FAQAS_intercept.c")
                .compile(compiler + ANY + "-DMUTATIONOPT=1 -DDAMAT_BARE_METAL" + PROGRAM)
                .compile(compiler + ANY + PROGRAM);

        assertThat(folder.resolve("every_probe.o")).isNotEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc", "clang"})
    void withProbesOffTheHeaderIsC89(String compiler) {
        Needs.program(compiler);

        program.compile(compiler + " -std=c89" + ANY + C + PROGRAM);

        assertThat(folder.resolve("every_probe.o")).isNotEmptyFile();
    }

    @Test
    void withProbesOnC89IsToldWhatToAdd() {
        assertThatThrownBy(() -> program.compile("gcc -std=c89 -DMUTATIONOPT=-2" + PROGRAM))
                .hasMessageContaining("Add -std=gnu99");
    }

    @Test
    void theProgramKeepsItsOwnWarnings() throws IOException {
        Files.writeString(folder.resolve("own.c"), """
                #include "FAQAS_dataDrivenMutator.h"
                void pass(uint8_t *frame) { mutate_FM_M_n(frame, 2); }
                struct loose { char first; int second; };""");

        assertThatThrownBy(() -> program.compile("gcc -Werror=padded -DMUTATIONOPT=-2 -c own.c"))
                .hasMessageContainingAll("own.c:3", "padded");
    }
}
