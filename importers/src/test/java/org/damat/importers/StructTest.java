package org.damat.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.damat.faults.rule.Field;
import org.damat.importers.tables.ImportedTables;
import org.damat.importers.tables.Sources;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StructTest {
    /** Each member gets a value of its own. The compiler writes them into the data of an object file. */
    private static final String VALUES = """
            #include "telemetry.h"
            Housekeeping message = {5, 1, -1000, 123456789, ARMED, 0, {{513, -2}, {1027, 4}}, {6, 0x7ABCDEF1, 77}, {1.0f}, "ab"};
            """;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({
        "gcc, objcopy",
        "clang, objcopy",
        "gcc -m32 -fshort-enums, objcopy",
        "arm-none-eabi-gcc -mcpu=cortex-m3, arm-none-eabi-objcopy",
        "powerpc-linux-gnu-gcc, powerpc-linux-gnu-objcopy"
    })
    void everyMemberIsReadFromWhereTheCompilerPutIt(String compiler, String objcopy) throws IOException {
        Needs.that(compiler + " works", compiler + " -c -x c /dev/null -o /dev/null");
        Path header = Files.writeString(folder.resolve("telemetry.h"), Imports.sample("telemetry.h"));
        Files.writeString(folder.resolve("values.c"), VALUES);
        Program.shell(folder, compiler + " -w -c values.c && " + objcopy + " -O binary -j .rodata values.o values.bin")
                .ok();

        ImportedTables tables = ImportedTables.of(Sources.read(header, List.of("Housekeeping"), compiler), "", "");

        assertThat(Imports.lines(Imports.fields(
                        tables,
                        "Housekeeping",
                        HexFormat.of().formatHex(Files.readAllBytes(folder.resolve("values.bin"))))))
                .contains(
                        "version=5",
                        "urgent=1",
                        "offset=1048",
                        "stamp=123456789",
                        "mode=200",
                        "cells[0].level=513",
                        "cells[0].trend=254",
                        "cells[1].level=1027",
                        "cells[1].trend=4",
                        "packed.first=6",
                        "packed.wide=2059198193",
                        "packed.last=77",
                        "real=1065353216",
                        "name=97,98,0")
                .containsAnyOf("grid=0,16256", "grid=16256,0");
        assertThat(Imports.field(tables, "Housekeeping", "offset").value().encoding())
                .isEqualTo(Field.Encoding.SIGNED);
        assertThat(Imports.field(tables, "Housekeeping", "mode").meaning().names())
                .containsEntry(BigInteger.valueOf(200), "ARMED");
        assertThat(Imports.omissions(tables)).containsExactly("22: the member next of Housekeeping");
    }

    @Test
    void aWrongNameOrAHeaderThatDoesNotCompileIsExplained() throws IOException {
        Path broken = Files.writeString(folder.resolve("broken.h"), "struct A { unknown_t a; };");

        assertThatThrownBy(() -> Sources.read(Path.of("src/test/resources/telemetry.h"), List.of("Housekeping"), "cc"))
                .hasMessageContaining("Housekeeping");
        assertThatThrownBy(() -> Sources.read(broken, List.of("A"), "cc"))
                .hasMessageContaining("broken.h:1")
                .hasMessageContaining("unknown_t");
    }
}
