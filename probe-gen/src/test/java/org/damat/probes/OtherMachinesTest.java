package org.damat.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.damat.faults.model.Mutant;
import org.damat.probes.jvm.runtime.JavaRuntime;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;
import org.damat.probes.record.RecordFile;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random tables must give the same bytes and the same record everywhere, draws included. */
class OtherMachinesTest {
    private static final PlainModel.Element BYTE = new PlainModel.Element("unsigned char", 8, false);
    private static final String CORTEX =
            "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -ffreestanding -nostdlib -std=c99 -Wall"
                    + " -Wextra -Wconversion -Werror ";

    @TempDir
    Path folder;

    private static Probed randomTable(
            Path folder, Random random, PlainModel.Element element, Predicate<PlainModel.Line> which)
            throws IOException {
        List<String> rows = Stream.generate(() -> RuntimePropertiesTest.line(random, element))
                .filter(which)
                .limit(120)
                .map(PlainModel.Line::csv)
                .toList();
        return Probed.in(folder, element.name(), 0, rows);
    }

    private static List<long[]> messages(Random random, PlainModel.Element element) {
        return Stream.generate(() -> RuntimePropertiesTest.message(random, element))
                .limit(20)
                .toList();
    }

    private static byte[] bytes(long[] message) {
        byte[] bytes = new byte[message.length];
        IntStream.range(0, bytes.length).forEach(at -> bytes[at] = (byte) message[at]);
        return bytes;
    }

    @Property(seed = "11", tries = 4, shrinking = ShrinkingMode.OFF)
    void javaDoesWhatCDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        // Narrow items alone make C keep its table in narrow words.
        boolean narrow = random.nextBoolean();
        Probed program = randomTable(
                        Files.createDirectories(Path.of("target/other-machines")),
                        random,
                        BYTE,
                        line -> !narrow || (line.span() <= 4 && !line.type().equals("FLOAT")))
                .withDriver();
        List<long[]> messages = messages(random, BYTE);
        List<List<long[]>> inC = program.mutate(messages, seed >>> 1);
        Observation observedInC = program.observe(messages);

        for (Mutant mutant : program.table().mutants()) {
            Consumer<byte[]> probe = JavaRuntime.probe(
                    program.table(), 0, Map.of("DAMAT_MUTANT", "" + mutant.id(), "DAMAT_SEED", "" + (seed >>> 1)));
            List<byte[]> inJava =
                    messages.stream().map(OtherMachinesTest::bytes).toList();
            inJava.forEach(probe);
            assertThat(inJava)
                    .as(mutant.key())
                    .containsExactlyElementsOf(inC.get(mutant.id()).stream()
                            .map(OtherMachinesTest::bytes)
                            .toList());
        }
        RecordFile record = program.record(Identity.UNMUTATED);
        messages.stream()
                .map(OtherMachinesTest::bytes)
                .forEach(JavaRuntime.probe(
                        program.table(),
                        Probed.BUILD_ID,
                        Map.of(
                                "DAMAT_RECORD",
                                program.folder().resolve("record").toString())));
        assertThat(record.read().observation()).isEqualTo(observedInC);
    }

    @ParameterizedTest
    @CsvSource({"unsigned char, 8, false", "short, 16, true", "uint64_t, 64, false"})
    void aBigEndianProcessorOf32BitsDoesWhatThisOneDoes(String type, int bits, boolean signed) throws IOException {
        Needs.program("powerpc-linux-gnu-gcc");
        Needs.program("qemu-ppc");
        Random random = new Random(bits);
        PlainModel.Element element = new PlainModel.Element(type, bits, signed);
        Probed program = randomTable(folder, random, element, line -> true);
        List<long[]> messages = messages(random, element);
        List<List<long[]>> here = program.withDriver().mutate(messages, 5);
        Observation observedHere = program.observe(messages);

        program.withDriver("powerpc-linux-gnu-gcc -static");

        assertThat(program.mutate(messages, 5, "qemu-ppc"))
                .usingRecursiveComparison()
                .isEqualTo(here);
        assertThat(program.observe(messages, "qemu-ppc"))
                .usingRecursiveComparison()
                .ignoringFields("messages")
                .isEqualTo(observedHere);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0 -DMUTATIONOPT=-2", "-Os -DMUTATIONOPT=-2", "-O2 -DMUTATIONOPT=1"})
    void firmwareNeedsNoLibraryAndNoFloatingPoint(String flags) throws IOException {
        Needs.program("arm-none-eabi-gcc");
        String rows = """
                M,0,8,UINT,INV,0,0xFFFFFFFFFFFF
                M,0,4,UINT,BF,0,31,,2
                M,0,1,UINT,HV,,,,3,,,,[1] == 3,every 3
                M,0,4,FLOAT,IV,,,,1.5
                M,,,,TRUNCATE,,,,1
                M,-4,4,CRC-32,CHECKSUM,0,-5
                """;
        Probed.ofTable(
                        folder,
                        "uint8_t",
                        0,
                        (WireFormatsTest.TITLES + rows)
                                .replace("Occurrence\n", "Occurrence,State\n")
                                .replace("31,,2", "31,,2,,,,,,-1"))
                .compile(CORTEX + flags + " -c \"$SRC/firmware.c\" -o firmware.o")
                .forFuzzing()
                .compile(CORTEX + flags + " -c \"$SRC/firmware.c\" -o fuzzed.o");

        assertThat(Program.shell(folder, "arm-none-eabi-nm --undefined-only --just-symbols firmware.o fuzzed.o")
                        .ok())
                .isEqualTo("damat_write\ndamat_write\n");
    }
}
