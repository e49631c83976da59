package org.damat.probes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.damat.probes.record.Obstacle;
import org.damat.probes.record.RecordFile;
import org.damat.testkit.Needs;
import org.damat.testkit.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uses of a connection that random sequences do not reach, and programs in other languages. */
class InterceptedConnectionsTest {
    private static final String LAYOUTS = """
            Layout,Field,Type,Bits,Match,Measures,Role
            M,kind,UINT,8,1,,
            M,length,UINT,8,,body,
            M,level,UINT,8,,,
            M,body,BYTES,,,,
            Synced,sync,UINT,8,0x55,,constant
            Synced,level,UINT,8,,,
            """;
    private static final String FAULTS = """
            FaultModel,DataItem,Span,Type,FaultClass,Delta,Occurrence
            M,level,,,SS,1,
            M,level,,,SS,1,1
            M,body,,,RESIZE,1,
            M,,,,DROP,,
            M,,,,DROP,,1
            M,,,,DUPLICATE,,1
            Synced,level,,,SS,1,
            Plain,1,1,UINT,SS,1,
            Plain,-1,1,UINT,SS,1,
            """;
    private static final List<String> MUTANTS = List.of(
            "shift", "shift first", "grow", "drop", "drop first", "duplicate first", "synced", "plain", "plain end");
    private static final String LIBRARY =
            "gcc -Wall -Wextra -Werror -DMUTATIONOPT=-2 -shared -fPIC FAQAS_intercept.c -o library.so";
    private static final AtomicInteger HOST_COUNT = new AtomicInteger();

    @TempDir
    Path directory;

    private Probed build(String interceptions) throws IOException {
        return Probed.withLayouts(directory, LAYOUTS, FAULTS)
                .intercepting(interceptions, true)
                .compile(LIBRARY);
    }

    /** Returns the program's output, and then the obstacles. */
    private String run(Probed program, String mutant, String command) throws IOException {
        RecordFile record = program.record(MUTANTS.indexOf(mutant));
        String output = program.run(MUTANTS.indexOf(mutant), 0, "bash", "-c", "LD_PRELOAD=$PWD/library.so " + command)
                .ok();
        String obstacles = record.read().applications().obstacles().stream()
                .map(Obstacle::name)
                .collect(joining(" "));
        return (output + " " + obstacles).replaceAll("\\s+", " ").strip();
    }

    @Test
    void eachScenarioGetsWhatAFaultySenderWouldGive() throws IOException {
        Probed program = build("""
                Function,FaultModels,Path
                send,M,tx
                recv,M,rx
                read,M,log
                pread,M,log
                send,Synced,noisy
                recv,Plain,plain""").compile("gcc -pthread \"$SRC/intercept/scenarios.c\" -o scenarios");
        String expected = """
                time_out_among_dropped_messages|drop|EAGAIN 0 while sending
                rearm_one_shot_event|drop first|0 1 0102206364
                keep_errors|shift|EINTR 010211 6162 ECONNRESET
                keep_errors|grow|EINTR 010310 616262 ECONNRESET
                pass_descriptor|grow|010310616262 1
                interleave_connections|shift first|0102116162 0102206364
                interleave_connections|grow|010310616262 010320636464
                give_up_message|shift first|0102116162
                mix_listed_and_unlisted_calls|shift|0102106162 01 02216364 0102116162
                mix_listed_and_unlisted_calls|grow|0102106162 01 03206364 64010310616262
                send_batch|shift|2 0102116162 0102216364
                read_part_of_datagram|shift|5 010200 UNREAD
                read_file_twice|shift first|01 01021161620102206364
                read_file_twice|drop|01 01021061620102206364 FIXED_SIZE
                read_slots_after_file_header|shift|010211 0102216364
                send_from_file|shift|01021061620102216364 BYPASSED
                send_after_noise|synced|3f55075508 UNFRAMED
                read_parts_without_layout|plain|010310 6162 CONTINUED_READ
                read_parts_without_layout|plain end|010211 6162 CONTINUED_READ DISTORTED
                """;
        StringBuilder actual = new StringBuilder();
        for (String line : expected.lines().toList()) {
            String[] cells = line.split("\\|", -1);
            actual.append(String.join("|", cells[0], cells[1], run(program, cells[1], "./scenarios " + cells[0])))
                    .append('\n');
        }

        assertThat(actual.toString()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"python3, peers.py", "node, peers.mjs", "java, Peers.java"})
    void clientsAndServersInOtherLanguagesGetMutatedMessages(String interpreter, String script) throws IOException {
        Needs.program(interpreter);
        Probed program = build("""
                Function,FaultModels,RemotePort,LocalPort,Program
                write,M,21611,,%1$s
                send,M,21611,,%1$s
                read,M,,21612,%1$s
                recv,M,,21612,%1$s""".formatted(interpreter));
        Path source = Path.of("src/test/resources/intercept", script).toAbsolutePath();
        Map<String, String> expected = Map.of(
                "shift", "0102116162 0102216364",
                "grow", "010310616262 010320636464",
                "drop first", "0102206364",
                "duplicate first", "0102106162 0102106162 0102206364");

        for (int port : List.of(21611, 21612)) {
            for (Map.Entry<String, String> mutant : expected.entrySet()) {
                String command =
                        "%s '%s' %s %d 0102106162 0102206364".formatted(interpreter, source, createHost(), port);
                assertThat(run(program, mutant.getKey(), command))
                        .as("%s on port %d", mutant.getKey(), port)
                        .isEqualTo(mutant.getValue());
            }
        }
    }

    /** A loopback address that no other test uses. */
    private static String createHost() {
        return "127.1.%d.%d".formatted(ProcessHandle.current().pid() % 256, HOST_COUNT.incrementAndGet());
    }

    @Test
    void wrappedProgramLinksAndRunsWithProbesOff() throws IOException {
        Probed.withLayouts(directory, LAYOUTS, FAULTS)
                .intercepting("Function,FaultModels,Path\nrecv,M,rx", false)
                .compile("gcc -static -pthread -DMUTATIONOPT=-1 \"$SRC/intercept/scenarios.c\""
                        + " FAQAS_intercept.c @FAQAS_intercept.flags -o scenarios");

        assertThat(Program.run(directory, "./scenarios", "keep_errors").ok())
                .isEqualTo("EINTR 010210 6162 ECONNRESET ");
    }
}
