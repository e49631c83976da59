package org.damat.probes;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Notice;
import org.damat.probes.record.Observation;
import org.damat.probes.record.Obstacle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Intercepted calls that hold several messages, or a part of one. */
class StreamsTest {
    private static final String FIRST = "320700016100016869";
    private static final String SECOND = "320800026263000278" + "79";
    private static final String PING = "c000";
    private static final String STREAM = FIRST + PING + SECOND;
    private static final String FAULTS = """
            FaultModel,DataItem,FaultClass,Delta,Value,Occurrence
            Publish,packet_id,SS,1
            Publish,topic,RESIZE,1
            Publish,payload,RESIZE,-2
            Publish,,DROP,,,1
            Publish,,DUPLICATE,,,1
            Publish,,REORDER
            """;
    private static final List<String> MUTATED = List.of(
            "320700016100026869" + PING + "32080002626300037879",
            "32080002616100016869" + PING + "3209000362636300027879",
            "32050001610001" + PING + "3206000262630002",
            PING + SECOND,
            FIRST + STREAM,
            PING + SECOND + FIRST);

    @TempDir
    Path folder;

    private Probed built(Probed program, String interceptions) throws IOException {
        return program.intercepting("Function,FaultModels,Path\n" + interceptions, false)
                .compile(
                        "gcc -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all -DMUTATIONOPT=-2"
                                + " \"$SRC/chunks.c\" FAQAS_intercept.c @FAQAS_intercept.flags -o chunks");
    }

    private Probed mqtt(String interceptions) throws IOException {
        return built(Probed.withLayouts(folder, Deliveries.catalogue("layouts/mqtt"), FAULTS), interceptions);
    }

    private static String received(Probed program, int mutant, String way) {
        return program.run(mutant, 0, ("./chunks " + way).split(" ")).ok().strip();
    }

    private static List<String> ofAllMutants(Probed program, String way) {
        return IntStream.range(0, program.table().mutants().size())
                .mapToObj(mutant -> received(program, mutant, way))
                .toList();
    }

    private static Observation observed(Probed program, String way) throws IOException {
        return requireNonNull(program.recorded(Identity.UNMUTATED, ("./chunks " + way).split(" "))
                .observation());
    }

    @Test
    void aReceiverGetsEachMessageMutatedOnceHoweverItReads() throws IOException {
        Probed program = mqtt("read,Publish,link\nrecv,Publish,link");

        for (String way : List.of(
                "socket write read 99 1",
                "socket write readv 99 5",
                "socket write recvmsg 99 99",
                "socket write peek 99 3",
                "socket write waitall 99 4",
                "pipe write read 99 2")) {
            assertThat(ofAllMutants(program, way + " " + STREAM)).as(way).isEqualTo(MUTATED);
        }
        assertThat(received(program, 0, "terminal write read 99 1 " + STREAM)).isEqualTo(MUTATED.getFirst());
        Observation seen = observed(program, "socket write read 99 1 " + STREAM);
        assertThat(seen.calls()).isEqualTo(Map.of(0, 2L));
        assertThat(seen.wouldApply().cardinality()).isEqualTo(MUTATED.size());
        assertThat(seen.notices()).isEqualTo(Map.of(Notice.UNMATCHED, 1L));
        // The sender waits for the receiver after each piece, so nothing may be held back.
        assertThat(received(program, 0, "socket write read 4 99 " + STREAM + " turns"))
                .isEqualTo("32070001 61000268 69c00032 08000262 63000378 79");
    }

    @Test
    void aSenderMayJoinMessagesOrSplitThemAndNoByteIsHeldBack() throws IOException {
        Probed program = mqtt("write,Publish,link\nsend,Publish,link");

        assertThat(ofAllMutants(program, "socket writev read 99 99 " + STREAM)).isEqualTo(MUTATED);
        assertThat(ofAllMutants(program, "socket sendmsg read 11 99 " + STREAM)).isEqualTo(MUTATED);
        // The lengths have gone before the sizes could change.
        assertThat(ofAllMutants(program, "pipe write read 1 99 " + STREAM))
                .containsExactly(MUTATED.get(0), STREAM, STREAM, MUTATED.get(3), MUTATED.get(4), MUTATED.get(5));
        assertThat(received(program, 0, "socket write read 4 99 " + STREAM + " turns"))
                .isEqualTo("32070001 61000268 69c00032 08000262 63000378 79");
        assertThat(program.recorded(1, ("./chunks pipe write read 1 99 " + STREAM).split(" "))
                        .applications()
                        .obstacles())
                .containsExactly(Obstacle.SPLIT_MESSAGE);

        String broken = FIRST + "30ffffffff" + FIRST;
        assertThat(received(program, 0, "socket write read 3 99 " + broken))
                .isEqualTo("320700016100026869" + "30ffffffff" + FIRST);
        assertThat(observed(program, "socket write read 99 99 " + broken).notices())
                .isEqualTo(Map.of(Notice.STREAM_LOST, 1L));
    }

    @Test
    void aChecksumIsCorrectedWhenItComesLaterThanTheMutatedField() throws IOException {
        String faults = "FaultModel,DataItem,FaultClass,Value\nHEARTBEAT,payload.system_status,IV,CRITICAL";
        Probed program = built(
                Probed.withLayouts(folder, Deliveries.catalogue("layouts/mavlink2"), faults), "write,HEARTBEAT,link");
        String other = "fd010000000101020000" + "05" + "0000";
        String signed = "fd090100000101000000000000000203510403e71e" + "11".repeat(13);

        for (int piece : List.of(10, 19, 20)) {
            assertThat(received(
                            program,
                            0,
                            "socket write read " + piece + " 99 fd090000000101000000000000000203510403e71e" + other
                                    + signed))
                    .isEqualTo("fd0900000001010000000000000002035105033b44" + other + signed);
        }
    }

    @ParameterizedTest
    @CsvSource({"write,writev,read", "send,sendmsg,read", "read,write,readv", "recv,write,recvmsg"})
    void withNoLayoutTheTwinsThatTakePartsAreProbedToo(String function, String sending, String receiving)
            throws IOException {
        String faults = "FaultModel,DataItem,Span,Type,FaultClass,Delta\nM,1,2,UINT,SS,1\nM,,,,EXTEND\nM,,,,REORDER";
        Probed program = built(Probed.ofTable(folder, "uint8_t", 0, faults), function + ",M,link");

        assertThat(ofAllMutants(program, "packets " + sending + " " + receiving + " 4 9 0100ff010202020203030303"))
                .containsExactly(
                        "010100010202030203030403", "0100ff010002020202000303030300", "020202020100ff0103030303");
        if (function.equals("read")) {
            assertThat(observed(program, "socket write read 4 9 01020304").notices())
                    .isEmpty();
        }
    }
}
