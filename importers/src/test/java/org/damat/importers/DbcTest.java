package org.damat.importers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Stream;
import org.damat.importers.tables.ImportedTables;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DbcTest {
    @TempDir
    private Path folder;

    private ImportedTables vehicle() throws IOException {
        return Imports.of(folder, "vehicle.dbc", Imports.sample("vehicle.dbc").replace("in it.", "\u0081\u00b0\u009d"));
    }

    @Test
    void whatCannotBeExpressedIsNamedWithItsLineAndTheRestIsImported() throws IOException {
        ImportedTables tables = vehicle();

        assertThat(tables.faults().modelNames()).containsExactly("Engine", "Request");
        assertThat(Imports.omissions(tables))
                .containsExactlyInAnyOrder(
                        "12: the signal outside of Engine",
                        "13: a signal of Engine",
                        "18: the message VECTOR__INDEPENDENT_SIG_MSG");
        assertThat(tables.layouts().file().text()).contains("_2nd_try", "'=cmd|x");
    }

    @Test
    void aSignalIsPresentOnlyIfEachMultiplexerAboveItSelectsIt() throws IOException {
        ImportedTables tables = vehicle();

        assertThat(Imports.fields(tables, "Engine", "02 05 07 00 00000000")).containsEntry("inner", List.of(7L));
        assertThat(Imports.fields(tables, "Engine", "02 03 07 00 00000000"))
                .containsKey("group")
                .doesNotContainKey("inner");
        assertThat(Imports.fields(tables, "Engine", "01 05 07 00 00000000")).containsOnlyKeys("page", "level", "gear");
    }

    @ParameterizedTest
    @CsvSource({
        "Engine, 0x98F00311, true",
        "Engine, 0x8CF004FE, false",
        "Engine, 0x0CF003FE, false",
        "Request, 0x9CEA1234, true"
    })
    void aJ1939MessageMatchesWithAnyPriorityAndAddresses(String message, String identifier, boolean matches)
            throws IOException {
        assertThat(Imports.decode(vehicle(), message, new byte[8], OptionalLong.of(Long.decode(identifier)))
                        .parses())
                .isEqualTo(matches);
    }

    @Test
    void rangesAreRawAndAnEnumerationGetsAnUndefinedValue() throws IOException {
        assertThat(vehicle().faults().file().text())
                .containsPattern("Engine,level,INV,20,200,")
                .containsPattern("Engine,gear,INV,0,1,")
                .containsPattern("Engine,gear,IV,,+2,");
    }

    @Test
    void canmatrixFindsTheSameValuesInRandomFramesOfARandomDatabase() throws IOException {
        Needs.that("python3-canmatrix is installed", "/usr/bin/python3 -c 'import canmatrix'");
        Random random = new Random(1);
        StringBuilder database = new StringBuilder("VERSION \"\"\n\nBU_: N\n");
        StringBuilder reals = new StringBuilder();
        List<String> frames = new ArrayList<>();
        for (int id = 1; id <= 60; id++) {
            int bytes = List.of(5, 8, 12, 64).get(random.nextInt(4));
            database.append("\nBO_ %d M%d: %d N\n SG_ page M : 0|1@1+ (1,0) [0|0] \"\" N\n".formatted(id, id, bytes));
            for (int signal = 0; signal < 6; signal++) {
                int bits = signal == 0 ? 32 : 1 + random.nextInt(Math.min(64, bytes * 8));
                int first = random.nextInt(bytes * 8 - bits + 1);
                int intel = random.nextInt(2);
                int start = intel == 1 ? first : first / 8 * 8 + 7 - first % 8;
                database.append(" SG_ s%d %s : %d|%d@%d%s (0.5,3) [0|0] \"\" N\n"
                        .formatted(
                                signal,
                                List.of("", "m0", "m1").get(signal % 3),
                                start,
                                bits,
                                intel,
                                random.nextBoolean() ? "+" : "-"));
            }
            reals.append("SIG_VALTYPE_ %d s0 : 1;\n".formatted(id));
            for (int frame = 0; frame < 4; frame++) {
                byte[] data = new byte[bytes];
                random.nextBytes(data);
                frames.add("M" + id + " " + HexFormat.of().formatHex(data));
            }
        }
        ImportedTables tables = Imports.of(folder, "random.dbc", database + "\n" + reals);
        Files.write(folder.resolve("frames"), frames);
        Files.writeString(folder.resolve("decode.py"), Imports.sample("decode-frames.py"));

        List<String> theirs = Program.shell(folder, "/usr/bin/python3 decode.py random.dbc < frames")
                .ok()
                .lines()
                .filter(line -> line.startsWith("signals"))
                .toList();

        assertThat(theirs).hasSameSizeAs(frames);
        for (int at = 0; at < frames.size(); at++) {
            String[] frame = frames.get(at).split(" ");
            Map<String, List<Long>> ours = new HashMap<>(Imports.fields(tables, frame[0], frame[1]));
            // Python does not keep the bits of a NaN.
            String skipped =
                    Float.isNaN(Float.intBitsToFloat(ours.get("s0").getFirst().intValue())) ? "s0" : "none";
            ours.remove(skipped);
            assertThat(Stream.of(theirs.get(at).split(" ")).skip(1).filter(each -> !each.startsWith(skipped)))
                    .as(frames.get(at))
                    .containsExactlyInAnyOrderElementsOf(Imports.lines(ours));
        }
    }
}
