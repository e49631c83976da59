package org.damat.probes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.faults.table.TableFile;
import org.damat.probes.intercept.InterceptTableReader;
import org.damat.probes.intercept.Interception;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions that take structs, C++ functions, and those that the compiler calls under another name. */
class InterceptedFunctionsTest {
    private static final String TITLES = "Function;FaultModels;Types;Signature;Buffer;Length;When;Success;Path\n";
    private static final String SHIFT =
            "FaultModel,DataItem,Span,Type,FaultClass,Delta,Value,Occurrence\nM,1,1,UINT,SS,16\n";
    private static final String MODELS = SHIFT + """
            M,,,,DROP,,,2
            M,,,,DUPLICATE,,1,1
            M,,,,TRUNCATE,,1,2
            M,,,,REPLAY,,,3
            In,1,1,UINT,SS,16
            In,,,,DROP,,,2
            In,,,,TRUNCATE,,1,2
            """;
    private static final String GCC = "gcc -O2 -Wall -Wextra -Werror -DMUTATIONOPT=-2 ";
    private static final String LIBRARY = GCC + "-shared -fPIC FAQAS_intercept.c -o intercept.so";

    @TempDir
    Path folder;

    private Probed program(String model, String interceptions, boolean preloaded) throws IOException {
        return Probed.ofTable(folder, "uint8_t", 0, model).intercepting(TITLES + interceptions, preloaded);
    }

    /** A ~ stands for the types of payloads.h, as a user would paste them. */
    private static String withTypes(String interceptions) throws IOException {
        String header = Files.readString(Path.of("src/test/resources/payloads.h"));
        return interceptions.replace(
                "~", '"' + header.substring(header.indexOf("struct payload"), header.indexOf("int by_value")) + '"');
    }

    private static String outputs(Probed program, int first, int last, String command) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(mutant ->
                        program.run(mutant, 0, "bash", "-c", command).ok().strip())
                .collect(joining("|"));
    }

    @Test
    void aMessageInAStructGetsEveryKindOfFaultAndTheCallersStructStaysItsOwn() throws IOException {
        Probed program = program(MODELS, withTypes("""
                by_value;M;~;int by_value(micros_t, const struct payload p, micros_t now);p.data;p.size;before;length
                by_const_pointer;M;~;int (const frame_t *f);f->payload.data;1.payload.size;before;length
                consuming;M;~;int consuming(struct payload *rest);rest->data;rest->size;before;length
                in_an_array;M;~;int in_an_array(const struct can_frame *f);f->data;f->length;before;length
                supplying;In;~;int supplying(struct transfer *out);out->data;out->size;after;0
                filling;In;~;int filling(struct can_frame *out);out->data;out->length;after;0"""), true)
                .compile(LIBRARY)
                .compile(GCC + "-shared -fPIC -DLIBRARY \"$SRC/payloads.c\" -o payloads.so")
                .compile(GCC + "\"$SRC/payloads.c\" ./payloads.so -o payloads");

        for (String way : List.of("by_value", "by_const_pointer", "consuming", "in_an_array")) {
            assertThat(outputs(program, 0, 4, "LD_PRELOAD=./intercept.so ./payloads " + way))
                    .as(way)
                    .isEqualTo("0111 0212 0313|0101 0303|0101 0101 0202 0303|0101 02 0303|0101 0202 0202");
        }
        for (String way : List.of("supplying", "filling")) {
            assertThat(outputs(program, 5, 7, "LD_PRELOAD=./intercept.so ./payloads " + way))
                    .as(way)
                    .isEqualTo("0111 0212 0313|0101 0303 0404|0101 02 0303");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void cppFunctionsAreInterceptedByTheirNames(boolean preloaded) throws IOException {
        Needs.program("g++");
        Probed program = program(SHIFT, """
                radio::Link::send;M;"struct radio::Frame { const std::uint8_t *data; std::size_t size; };";\
                int send(this, const radio::Frame &frame) const;frame.data;frame.size;before
                %stransmit;M;;int transmit(const std::uint8_t *frame, std::size_t size = 8) noexcept;frame;size;before
                """.formatted(preloaded ? "" : "::"), preloaded)
                .compile("g++ -shared -fPIC -DLIBRARY \"$SRC/radio.cpp\" -o radio.so")
                .compile(
                        preloaded
                                ? LIBRARY + " && g++ \"$SRC/radio.cpp\" ./radio.so -o radio"
                                : "g++ -Wall -Werror -DMUTATIONOPT=-2 \"$SRC/radio.cpp\""
                                        + " FAQAS_intercept.c @FAQAS_intercept.flags ./radio.so -o radio");

        assertThat(outputs(program, 0, 0, (preloaded ? "LD_PRELOAD=./intercept.so " : "") + "./radio"))
                .isEqualTo("a12 12");
    }

    @Test
    void theLinkersNameOfACppFunctionIsTheCompilers() throws IOException {
        Needs.program("g++");
        List<String> parameters = List.of(
                "const char *const name, const uint8_t *again, uint8_t *, const unsigned char *const *list",
                "a::b::Link &, const a::b::Link *other, a::Frame &&frame, const a::Frame &, enum a::Kind kind",
                "Global *g, struct Global const *const, bool, double, int64_t, long long, unsigned, int8_t x[4]",
                "std::byte *, const std::byte *, std::size_t n, void *__restrict p, void const *, unsigned short",
                "int *, long *, short *, char **, float *, double *, bool *, Global **, Global ***, const Global **, Global ***");
        StringBuilder source = new StringBuilder("#include <cstddef>\n#include <cstdint>\nstruct Global;"
                + " namespace a { struct Frame; enum Kind {}; namespace b { struct Link; } }");
        StringBuilder interceptions = new StringBuilder(TITLES);
        for (String scope : List.of("", "a", "a::b")) {
            for (String rest : parameters) {
                String function = "void f(uint8_t *b, " + rest + ")";
                source.append(scope.isEmpty() ? function + " {}" : "namespace " + scope + " { " + function + " {} }");
                interceptions.append(scope + "::f;M;;static " + function + ";b;;before\n");
            }
        }
        Files.writeString(folder.resolve("names.cpp"), source);
        Probed program = Probed.ofTable(folder, "uint8_t", 0, SHIFT).compile("g++ -std=c++17 -c names.cpp");
        Stream<String> symbols =
                InterceptTableReader.read(new TableFile("intercept.csv", interceptions.toString()), program.table())
                        .stream()
                        .map(Interception::function);

        assertThat(symbols)
                .containsExactlyInAnyOrderElementsOf(Program.shell(folder, "nm names.o | cut -c20-")
                        .ok()
                        .lines()
                        .toList());
    }

    @Test
    void preadAndPwriteAreFoundUnderEachOfTheirNames() throws IOException {
        Probed program = program(SHIFT + "N,0,1,UINT,SS,4", "pread;M;;;;;;;wire\npwrite;N;;;;;;;wire", true)
                .compile(LIBRARY);

        for (String flags : List.of(
                "", "-D_FILE_OFFSET_BITS=64", "-D_FORTIFY_SOURCE=2", "-D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64")) {
            program.compile(GCC + flags + " \"$SRC/offsets.c\" -o offsets");
            assertThat(outputs(program, 0, 1, "LD_PRELOAD=./intercept.so ./offsets"))
                    .as(flags)
                    .isEqualTo("0112|0502");
        }
    }

    @Test
    void aTestMaySetAddressSanitizersOptions() throws IOException {
        Needs.that("gcc has AddressSanitizer", "echo 'int main(){}' | gcc -fsanitize=address -x c - -o /dev/null");
        Probed program = program(SHIFT, "pwrite;M;;;;;;;wire", true)
                .compile(LIBRARY)
                .compile("gcc -fsanitize=address \"$SRC/offsets.c\" -o offsets");

        assertThat(outputs(
                        program,
                        0,
                        0,
                        "ASAN_OPTIONS=detect_leaks=0 setarch -R env LD_PRELOAD=./intercept.so ./offsets"))
                .isEqualTo("0112");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            f;M;;void f(struct payload p);p.data;p.size;before ! Put its typedef or struct into the Types column
            f;M;;void f(struct payload *p);p->data;p->size;before ! does not know the members of 'p'
            f;M;~;void f(frame_t *p);p->payload.dat;;before ! no member 'dat'. Did you mean data?
            f;M;~;void f(frame_t *p);p->payload;;before ! that member does not point to the message
            f;M;~;void f(frame_t *p);p->payload.data.x;;before ! data is a pointer or an array inside a struct
            f;M;~;void f(struct can_frame f);f.data;f.length;after ! a probe after the call could not act
            f;M;~;void f(struct transfer *t);t->data;t->size;after ! a duplicate would lack the struct's other members
            f;M;~;frame_t f(char *b, int n);b;n;before ! a function that returns a struct
            f;M;"struct s { int a : 3; };";void f(char *b, int n);b;n;before ! the member 'int a : 3' cannot be read
            f;M;"struct s { char a[N]; };";void f(char *b, int n);b;n;before ! give an array's size as a number
            f;M;"struct s { int a; } __attribute__((packed));";void f(char *b);b;;before ! with no attribute
            A::f;M;;void f(char *b, int n);b;n;before ! whether A::f is called on an object
            ::f;M;;void f(char *b, int n, std::string &s);b;n;before ! as nm shows it
            """)
    void aRowThatCouldNotWorkIsRefused(String interception, String message) {
        assertThatThrownBy(() -> program(MODELS, withTypes(interception), true))
                .hasMessageContainingAll("intercept.csv:2", message);
    }
}
