package org.damat.probes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.damat.probes.record.Applications;
import org.damat.probes.record.RecordFile;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterceptTest {
    private static final String MODEL = """
            FaultModel,DataItem,Span,Type,FaultClass,Delta,Value,Occurrence
            M,1,1,UINT,SS,16
            M,,,,DROP,,,2
            M,,,,DUPLICATE,,1,1
            M,,,,TRUNCATE,,1,2
            M,,,,REPLAY,,,3
            """;
    private static final String SHIFT = MODEL.lines().limit(2).collect(joining("\n", "", "\n"));
    private static final String TITLES =
            "Function;Fault Models;Path;Signature;Buffer;Length;When;Success;Capacity;Program;Remote Port\n";
    private static final String SEND =
            "link_send;M;;int link_send(const char *name, const unsigned char *frame, unsigned short"
                    + " length, double volts)";
    private static final String ALL = "0111 0212 0313|0101 0303|0101 0101 0202 0303|0101 02 0303|0101 0202 0202";

    @TempDir
    Path folder;

    private Probed program(String model, String interceptions, boolean preloaded) throws IOException {
        Probed program = Probed.ofTable(folder, "uint8_t", 0, model).intercepting(TITLES + interceptions, preloaded);
        // The program is optimized, so that it calls the _chk functions. The wrappers would take five times as long
        // then.
        String wrappers = "gcc -Wall -Wextra -Werror -DMUTATIONOPT=-2 FAQAS_intercept.c ";
        String gcc = "gcc -O2 -D_FORTIFY_SOURCE=2 ";
        return preloaded
                ? program.compile(wrappers + "-shared -fPIC -o intercept.so")
                        .compile(gcc + "-shared -fPIC \"$SRC/link.c\" -o link.so")
                        .compile(gcc + "\"$SRC/traffic.c\" ./link.so -o traffic")
                : program.compile(wrappers + "-c")
                        .compile(gcc
                                + "-static \"$SRC\"/{traffic,link}.c FAQAS_intercept.o"
                                + " @FAQAS_intercept.flags -o traffic");
    }

    private static String outputs(Probed program, String command) {
        return IntStream.range(0, program.table().mutants().size())
                .mapToObj(mutant ->
                        program.run(mutant, 0, "bash", "-c", command).ok().strip())
                .collect(joining("|"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "sendto;M;socket ! datagrams",
                "recvfrom;M;socket ! datagrams",
                "recv;M;socket ! peeks",
                SEND + ";frame;3;before;length ! send"
            })
    void everyKindOfFaultActsByItselfPreloadedOrWrapped(String interception, String way) throws IOException {
        assertThat(outputs(program(MODEL, interception, true), "LD_PRELOAD=./intercept.so ./traffic " + way))
                .isEqualTo(ALL);
        assertThat(outputs(program(MODEL, interception, false), "./traffic " + way))
                .isEqualTo(ALL);
    }

    @Test
    void theRestOfAShortOrRefusedWriteIsNoNewMessage() throws IOException {
        Probed program = program(
                MODEL + "M,0,1,UINT,SS,16,,2",
                "link_put;M;;int link_put(int link, const uint8_t *frame, int n);frame;n;before;length",
                true);

        assertThat(outputs(program, "LD_PRELOAD=./intercept.so ./traffic pieces"))
                .isEqualTo("0111 0212 0313|0101  0303|01010101 0202 0303|0101 02 0303|0101 0202 0202|0101 1202 0303");
    }

    private Probed streams(String model, String interceptions) throws IOException {
        return program(model, interceptions, true).compile("gcc \"$SRC/streams.c\" -o streams");
    }

    @ParameterizedTest
    @ValueSource(ints = {1000, 1 << 16, 1 << 21})
    void aMessageThatFillsASocketIsMutatedOnceHoweverItsRestIsOffered(int part) throws IOException {
        Probed program =
                streams(SHIFT + "M,-1,1,UINT,SS,1\nM,,,,DUPLICATE\nM,,,,TRUNCATE,,1000000\nM,,,,DROP", "send;M;socket");

        assertThat(outputs(program, "LD_PRELOAD=./intercept.so ./streams " + part))
                .isEqualTo("@1 2097152|@2097151 2097152|4194304|1097152|0");
    }

    @ParameterizedTest
    @CsvSource({"datagram, 100 100 0 7|100 100 16 7", "connection, 100 100 0 0|100 100 16 0"})
    void aMessageThatWasGivenUpIsNeverSentInPlaceOfAnother(String way, String expected) throws IOException {
        Probed program = streams(SHIFT.replace("16", "16,,999999\nM,1,1,UINT,SS,16"), "send;M;socket");

        assertThat(outputs(program, "LD_PRELOAD=./intercept.so ./streams " + way))
                .isEqualTo(expected);
    }

    @Test
    void aPeekAtAStreamShowsWhatTheSameReadWillGetWhicheverModelIsMutated() throws IOException {
        Probed program = streams(MODEL + "N,0,1,UINT,SS,1", "recv;N M;socket");

        assertThat(outputs(program, "LD_PRELOAD=./intercept.so ./streams peeks"))
                .isEqualTo("aq br cs|aa cc|aa aa bb cc|aa b cc|aa bb bb|ba cb dc");
    }

    @Test
    void aSenderIsKnownUnaskedAndADuplicateEndsWithItsConnection() throws IOException {
        int port;
        try (DatagramSocket free = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Probed program = program(SHIFT + "M,,,,DUPLICATE,,1,1", "recvfrom;M;;;;;;;;;" + port, true);

        assertThat(outputs(program, "PORT=" + port + " LD_PRELOAD=./intercept.so ./traffic connections"))
                .isEqualTo("0111 0212 0313|0101 0202 0303");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "true"})
    void aCallThatFailsBringsNoMessageAndTheWrappersAreCppToo(String success) throws IOException {
        Needs.program("g++");
        Probed program = program(
                        SHIFT.replace("16", "16,,2"),
                        "link_poll;M;;bool link_poll(uint8_t *frame, int n);frame;n;after;" + success
                                + "\nrecvfrom;M;x\nsend;M;x",
                        true)
                .compile(
                        "g++ -O2 -Wall -Wextra -Werror -DMUTATIONOPT=-2 -shared -fPIC FAQAS_intercept.c -o intercept.so");

        assertThat(outputs(program, "LD_PRELOAD=./intercept.so ./traffic poll")).isEqualTo("0101 0212 0303");
    }

    @Test
    void aLibraryThatCameWithAPluginIsFound() throws IOException {
        Probed program = program(SHIFT, SEND + ";frame;3;before", true)
                .compile("gcc -shared -fPIC -Dmain=start \"$SRC/traffic.c\" ./link.so -o plugin.so")
                .compile("gcc \"$SRC/host.c\" -ldl -o host");

        assertThat(outputs(program, "LD_PRELOAD=./intercept.so ./host send")).isEqualTo("0111 0212 0313");
    }

    @Test
    void aLengthMayComeBackThroughAPointer() throws IOException {

        Probed program = program(
                MODEL, "link_take;M;;int link_take(void *link, uint8_t *frame, int *length);frame;*length;after", true);

        assertThat(outputs(program, "LD_PRELOAD=./intercept.so ./traffic take"))
                .isEqualTo("0111 0212 0313|0101 0303 0404|0101 0101 0202|0101 02 0303|0101 0202 0202");
    }

    @ParameterizedTest
    @ValueSource(strings = {"read", "write"})
    void onlyThatPathAndNoSystemToolIsMutated(String function) throws IOException {
        Probed program = program(SHIFT, function + ";M;wire\n" + function + ";M;wire", true);
        RecordFile record = program.record(0);

        assertThat(outputs(
                        program,
                        "export LD_PRELOAD=./intercept.so; ./traffic files; bash -c 'echo AB > wire;"
                                + " dd status=none < wire'"))
                .isEqualTo("0111 0212 0313 okAB");
        assertThat(record.read().applications().first()).isEqualTo(new Applications.Change(1, 17, "intercept.csv", 2));
    }

    @Test
    void aSystemProgramIsMutatedWhereItIsNamed() throws IOException {
        Probed program = program(SHIFT, "read;M;wire;;;;;;;dd", true);

        assertThat(outputs(program, "echo AB > wire; LD_PRELOAD=./intercept.so dd status=none < wire"))
                .isEqualTo("AR");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            quoteCharacter = '"',
            value = {
                "send;M ! column Port: send would be probed on every descriptor",
                "send;N;x ! there is no fault model 'N'",
                "f();M ! 'f()' cannot be intercepted",
                "f;M;;int f(char *b, frame_t n);b;n;before ! 'frame_t n' is neither a pointer nor a number",
                "f;M;;int f(const char *b);b;;before ! a const buffer is copied",
                "f;M;;int f(const char *b, int n);b;n;after ! a const buffer is never written",
                "f;M;;int f(char *b, int n);c;n;before ! the signature has no parameter 'c'",
                "f;M;;int f(char *b, int n);b;n;before ! column Success: M drops messages",
                "f;M;;int f(char *b, int n);b;result;after ! column Capacity: M has a fault that"
                        + " delivers an earlier",
                "f;M;;int f(char **b, int n);b;n;before ! that parameter does not point to the message itself",
                "f;M;;int g(char *b);b;;before ! declares g, not f",
                "f;M;;void f(char b[8]);b;;before ! M has a fault that changes the length"
            })
    void aRowThatCouldNotWorkIsRefused(String interception, String message) {
        assertThatThrownBy(() -> program(MODEL, interception, true))
                .hasMessageContainingAll("intercept.csv:2", message);
    }
}
