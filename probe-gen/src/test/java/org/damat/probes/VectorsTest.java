package org.damat.probes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.damat.faults.model.FaultTable;
import org.damat.probes.jvm.ProbeClass;
import org.damat.probes.jvm.runtime.JavaRuntime;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;
import org.damat.probes.record.ProbeRecord;
import org.damat.probes.record.RecordFile;
import org.damat.probes.source.Stamp;
import org.damat.probes.tables.ProbeTables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** One set of vectors, for the C runtime with either kind of record and for the Java runtime. */
class VectorsTest {
    private static final String JAVA = System.getProperty("java.home") + "/bin/java -XX:TieredStopAtLevel=1 Frames";

    private static final List<String> RUNTIMES = List.of("./frames", "./firmware", JAVA);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvFileSource(resources = "/vectors.txt", delimiter = '|')
    void aRowDoesWhatItSaysInEveryRuntimeAndIsObservedToApplyJustThen(String row, String sent, String expected)
            throws IOException {
        Probed program = inC(row);
        Set<Observation> observations = new HashSet<>();
        for (String command : RUNTIMES) {
            ProbeRecord mutated = passed(program, 0, command, sent, expected);
            Observation observed =
                    passed(program, Identity.UNMUTATED, command, sent, sent).observation();

            boolean applied = !sent.equals(expected) || row.contains("DELAY");
            assertThat(mutated.stamped()).as(command).isTrue();
            assertThat(mutated.applications().count() > 0).as(command).isEqualTo(applied);
            assertThat(observed.wouldApply().get(0)).as(command).isEqualTo(applied);
            // Firmware tells its digests in steps, so only the ranges can be compared.
            observed.values().replaceAll((item, seen) -> new Observation.Values(seen.lowest(), seen.highest(), 0));
            observations.add(observed);
        }
        assertThat(observations).hasSize(1);
    }

    private Probed inC(String row) throws IOException {
        return Probed.ofTable(folder, "uint8_t", 0, WireFormatsTest.TITLES + row.replace("~", "\n"))
                .compile("gcc -DMUTATIONOPT=-2 \"$SRC/frames.c\" -o frames")
                .compile("gcc -DMUTATIONOPT=-2 -DDAMAT_BARE_METAL \"$SRC/frames.c\" -o firmware");
    }

    /** The Java runtime is called in this JVM. The other tests here compile the generated class, which takes far longer. */
    private ProbeRecord passed(Probed program, int mutant, String command, String sent, String expected)
            throws IOException {
        if (!command.equals(JAVA)) {
            return recorded(program, mutant, command + " " + sent, expected);
        }
        RecordFile record = program.record(mutant);
        Map<String, String> variables = Map.of(
                "DAMAT_MUTANT",
                "" + mutant,
                "DAMAT_RECORD",
                folder.resolve("record").toString());
        var probe = JavaRuntime.delivery(
                program.table(), ProbeTables.of(program.table()).inWords(), Probed.BUILD_ID, variables);
        HexFormat hex = HexFormat.of().withUpperCase();
        Stream<byte[]> delivered =
                Stream.of(sent.split(" ")).flatMap(frame -> probe.apply(-1L, hex.parseHex(frame)).stream());
        assertThat(delivered.map(hex::formatHex).collect(joining(" ")).strip()).isEqualTo(expected);
        return record.read();
    }

    private void compileInJava(FaultTable table) throws IOException {
        Path source = Files.createDirectories(folder.resolve("damat")).resolveSibling(ProbeClass.PATH);
        Files.writeString(source, ProbeClass.of(table).text(new Stamp(Probed.BUILD_ID, 0)));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-d",
                                folder.toString(),
                                source.toString(),
                                "src/test/resources/Frames.java"))
                .isZero();
    }

    private static ProbeRecord recorded(Probed program, int mutant, String line, String expected) throws IOException {
        return program.recorded(mutant, ended -> assertThat(ended.ok().strip()).isEqualTo(expected), line.split(" "));
    }

    @Test
    void aChangeThatALaterOneReversesIsRecordedInEveryRuntime() throws IOException {
        Probed program = inC("M,0,1,UINT,SS,,,128");
        compileInJava(program.table());

        for (String command : RUNTIMES) {
            assertThat(recorded(program, 0, command + " 01 02 81", "81 82 01")
                            .applications()
                            .undone())
                    .as(command)
                    .isTrue();
            assertThat(recorded(program, 0, command + " 01 01 82", "81 81 02")
                            .applications()
                            .undone())
                    .as(command)
                    .isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
 0.2.7.0.0..2.1.ff.1.4.80 | 010203 010203 | 010203 017F7E
 0.0.7.1.0..2.2.ff        | 010203        | 01FFFE
 0.1.7.0.5.0a0b0c0d       | 010203 010203 | 0A0B0C0D 010203
 0.0.7.0.0..0.1.0.2.0.9   | 010203        | 09020B 09020B
 0.0.7.0.0..0.0.0.0.0.0   | 010203        | 010203
 """)
    void stackedFaultsDoTheSameInBothRuntimes(String faults, String sent, String expected) throws IOException {
        Probed program = Probed.ofTable(
                        folder,
                        "uint8_t",
                        0,
                        WireFormatsTest.TITLES + "M,0,1,UINT,SS,,,128\nM,,,,DUPLICATE,,,,1\nM,-1,1,XOR8,CHECKSUM,0,-2")
                .forFuzzing()
                .compile("gcc -DMUTATIONOPT=-2 \"$SRC/frames.c\" -o frames");
        compileInJava(program.table());
        program.record(Identity.UNMUTATED);

        for (String command : List.of("./frames", JAVA)) {
            assertThat(program.run(
                                    Identity.UNMUTATED,
                                    0,
                                    ("env DAMAT_FAULTS=" + faults + " " + command + " " + sent).split(" "))
                            .ok()
                            .strip())
                    .as(command)
                    .isEqualTo(expected);
        }
    }

    @Test
    void theJavaClassOfALargeTableCompilesForJava11WithNoWarning() throws IOException {
        List<String> rows = IntStream.range(0, 5000)
                .mapToObj(id -> "M" + id % 50 + "," + id + ",1,INT,SS,,,,1,,")
                .toList();
        Path source = folder.resolve("DamatProbes.java");
        Files.writeString(
                source,
                ProbeClass.of(Probed.in(folder, "uint8_t", 0, rows).table()).text(Stamp.NONE));

        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "--release", "11", "-Xlint:all", "-Werror", source.toString()))
                .isZero();
    }
}
