package org.damat.probes;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Obstacle;
import org.damat.probes.record.RecordFile;
import org.damat.probes.record.UnprobedReason;
import org.damat.testkit.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a function has its message and its CAN identifier, and which definition of it a wrapper calls. */
class InterceptedSignaturesTest {
    private static final String LAYOUTS = """
            Layout,Field,Type,Bits,Match
            Pair,first,UINT,8,
            Pair,second,UINT,8,
            Open,first,UINT,8,
            Open,rest,BYTES,,
            Door,id,ID,,0x100
            Door,state,UINT,8,
            Speed,id,ID,,0x200
            Speed,value,UINT,8,
            """;
    private static final String FAULTS = """
            FaultModel,DataItem,FaultClass,Delta,Probe
            Pair,second,SS,1,
            Pair,,DROP,,
            Pair,,DUPLICATE,,
            Open,first,SS,1,
            Open,rest,RESIZE,-1,
            Door,state,SS,1,Can
            Speed,value,SS,1,Can
            Speed,,DROP,,
            Speed,,TRUNCATE,,
            """;
    private static final String TITLES = "Function;FaultModels;Signature;Buffer;Length;When;Success;Identifier;Path\n";
    private static final String CAN_SEND =
            "can_send;Can;int can_send(unsigned id, const uint8_t *data, unsigned n);data;n;before;0";
    private static final String GCC = "gcc -Wall -Wextra -Werror -DMUTATIONOPT=-2 ";

    @TempDir
    Path directory;

    private Probed build(String interceptions) throws IOException {
        return Probed.withLayouts(directory, LAYOUTS, FAULTS)
                .intercepting(TITLES + interceptions, true)
                .compile(GCC + "-shared -fPIC FAQAS_intercept.c -o library.so")
                .compile(GCC + "-shared -fPIC -DLIBRARY \"$SRC/intercept/functions.c\" -o functions.so")
                .compile(GCC + "\"$SRC/intercept/functions.c\" ./functions.so -o functions");
    }

    private static Program.Ended start(Probed program, int mutant, String command) {
        return program.run(mutant, 0, "bash", "-c", "export LD_PRELOAD=$PWD/library.so; " + command);
    }

    private static String run(Probed program, int mutant, String command) {
        return start(program, mutant, command).ok().strip();
    }

    @Test
    void findsMessageInFixedStructOrAllocatedBuffer() throws IOException {
        Probed program = build("""
                get_pair;Pair;int get_pair(pair *out);out;;after;0
                allocate_message;Open;int allocate_message(uint8_t **out, size_t *n);*out;*n;after;0
                receive_message;Open;int receive_message(uint8_t *out);out;result;after""");

        assertThat(run(program, 0, "./functions get_pair")).isEqualTo("0103");
        assertThat(run(program, 3, "./functions allocate_message")).isEqualTo("020203");
        assertThat(run(program, 4, "./functions allocate_message")).isEqualTo("0102");
        assertThat(run(program, 4, "./functions receive_message")).isEqualTo("0102");
    }

    @Test
    void neverRepeatsOrSkipsDecoderAndStopsRepeatingEndlessSource() throws IOException {
        Probed program = build("""
                decode;Pair;int decode(const uint8_t *in, uint8_t *out, int n);out;n;after;0
                generate;Pair;int generate(uint8_t *out, int n);out;n;after;0""");

        assertThat(run(program, 0, "./functions decode")).isEqualTo("010a 020a");
        for (int mutant = 1; mutant <= 2; mutant++) {
            RecordFile record = program.record(mutant);
            assertThat(run(program, mutant, "./functions decode")).isEqualTo("0109 0209");
            assertThat(record.read().applications().count()).isZero();
            assertThat(record.read().applications().obstacles()).containsExactly(Obstacle.NOT_A_SOURCE);
        }
        RecordFile record = program.record(1);
        assertThat(run(program, 1, "./functions generate")).isEqualTo("07");
        assertThat(record.read().applications().isDistorted()).isTrue();
    }

    @Test
    void eachCanModelGetsOnlyFramesWithItsIdentifier() throws IOException {
        Probed program = build(CAN_SEND + ";id\nwrite;Can;;;;;;;can.tx\nread;Can;;;;;;;can.rx\nread;Can");

        assertThat(run(program, 5, "./functions can_send")).isEqualTo("100:01 200:00");
        assertThat(run(program, 6, "./functions can_send")).isEqualTo("100:00 200:01");
        assertThat(run(program, 7, "./functions can_send")).isEqualTo("100:00");
        for (String command : new String[] {"./functions can.tx", "./functions can.rx"}) {
            assertThat(run(program, 5, command)).isEqualTo("100:1:06 200:2:05 200:12:05 40000100:1:05");
            assertThat(run(program, 6, command)).isEqualTo("100:1:05 200:2:06 200:12:06 40000100:1:05");
            assertThat(run(program, 7, command)).isEqualTo("100:1:05 40000100:1:05");
            assertThat(run(program, 8, command)).isEqualTo("100:1:05 200:1:05 200:11:05 40000100:1:05");
        }
        assertThat(run(program, 7, "./functions can.other")).isEqualTo("100:1:05 200:2:05 200:12:05 40000100:1:05");
    }

    @Test
    void eachPluginCallsTheDefinitionThatItWasBoundTo() throws IOException {
        Files.writeString(directory.resolve("versions"), "V1 {}; V2 {} V1;");
        String library = "gcc -shared -fPIC \"$SRC/intercept/plugins.c\" ";
        Probed program = build("put;Pair;int put(const unsigned char *frame, size_t size);frame;size;before;0")
                .compile(library + "-DBASE=100 -o a.so && " + library + "-DBASE=200 -o b.so")
                .compile(library + "-DBASE=300 -DVERSIONED -Wl,--version-script=versions -o c.so")
                .compile(library + "-DPLUGIN ./a.so -o first.so && " + library + "-DPLUGIN ./b.so -o second.so")
                .compile(library + "-DPLUGIN -DVERSIONED ./c.so -o old.so")
                .compile(library + "-DPLUGIN -O2 ./b.so -o tail.so")
                .compile("gcc \"$SRC/intercept/plugins.c\" -ldl -o host");

        assertThat(run(program, 0, "./host ./first.so ./second.so ./old.so")).isEqualTo("103 203 303 103 203 303");
        assertThat(run(program, 0, "./host ./tail.so")).isEqualTo("203 203");
        assertThat(start(program, 0, "./host ./first.so ./tail.so").output())
                .containsAnyOf("103 203 103 203", "-fno-optimize-sibling-calls");
    }

    @Test
    void namesProgramsThatCannotReachAProbe() throws IOException {
        Probed program = build("read;Pair;;;;;;;wire");
        RecordFile record = program.record(Identity.UNMUTATED);

        run(program, Identity.UNMUTATED, "echo a > wire; dd status=none < wire; env -i ./functions none; true");

        assertThat(record.read().reachedAProbe()).isFalse();
        assertThat(requireNonNull(record.read().observation()).unprobedPrograms())
                .isEqualTo(Map.of("dd", UnprobedReason.EXCLUDED, "functions", UnprobedReason.NOT_PRELOADED));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                CAN_SEND + " ! column Identifier: Door is selected by its CAN identifier",
                CAN_SEND + ";data ! column Identifier: that parameter is no integer",
                "write;Can;;;;;;id ! has the identifier in its can_frame",
                "write;Can;;;;;;none ! would be probed on every descriptor",
                "f;Open;int f(uint8_t **out, size_t n);*out;n;before ! whose pointer the call sets",
                "f;Open;int f(uint8_t *out);out;;after ! Open needs the message's length",
                "select;Pair;int select(char b[2]);b;;before ! cannot be intercepted"
            })
    void rejectsRowThatCouldNotWork(String interception, String message) {
        assertThatThrownBy(() -> build(interception)).hasMessageContainingAll("intercept.csv:2", message);
    }
}
