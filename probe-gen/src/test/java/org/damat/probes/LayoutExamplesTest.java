package org.damat.probes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.probes.record.Notice;
import org.damat.probes.record.Observation;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults on messages with layouts, against bytes that were worked out apart from damat. */
class LayoutExamplesTest {
    private static final String TITLES = "FaultModel,DataItem,FaultClass,Delta,Value,When,Layout,Probe\n";

    @TempDir
    Path folder;

    private Deliveries built(String layouts, String rows) throws IOException {
        return Deliveries.built(Probed.withLayouts(folder, layouts, TITLES + rows), Deliveries.SANITIZED);
    }

    private static List<Deliveries.Message> messages(String... hex) {
        return Stream.of(hex).map(Deliveries.Message::of).toList();
    }

    @Test
    void mqttFieldsAreFoundBehindTheTopicAndItsLengthsFollowASize() throws IOException {
        String publish = "32070001610001" + "6869";
        String longest = "307f000161" + "78".repeat(124);
        List<List<String>> out =
                built(Deliveries.catalogue("layouts/mqtt"), """
                        M,packet_id,SS,1,,qos == 1,Publish
                        M,topic,RESIZE,2
                        M,payload,RESIZE,-2,,not (qos in (0 2) or topic_length > remaining)
                        M,remaining,SS,1
                        M,,EXTEND,,2,payload[-1] == 0x69
                        M,,REORDER
                        """).of(messages(publish, longest, "c000", "3207000961"));

        String others = "|<c000|<3207000961";
        assertThat(out.stream().map(lines -> String.join("|", lines).replace("78".repeat(124), "*")))
                .containsExactly(
                        "<320700016100026869|<307f000161*" + others,
                        "<3209000361616100016869|<3081010003616161*" + others,
                        "<32050001610001|<307f000161*" + others,
                        "<320800016100016869|<308001000161*" + others,
                        "<3207000161000168690000|<307f000161*" + others,
                        "|<307f000161*<" + publish + others);
    }

    @Test
    void aMavlinkFrameGrowsToHoldAFieldThatWasCutAndASignedOneIsLeftAlone() throws IOException {
        String cut = "fd010000000101020000" + "05" + "bd4f";
        String signed = "fd010100000101020000" + "05" + "0000" + "11".repeat(13);
        Deliveries probe = built(Deliveries.catalogue("layouts/mavlink2"), """
                HEARTBEAT,payload.system_status,IV,,CRITICAL,,,M
                SYSTEM_TIME,payload.time_boot_ms,IV,,256,,,M
                """);
        List<Deliveries.Message> frames = messages("fd090000000101000000000000000203510403e71e", cut, signed, "fd00");

        List<List<String>> out = probe.of(frames);

        assertThat(out.get(0).get(0)).isEqualTo("<fd0900000001010000000000000002035105033b44");
        assertThat(out.get(1).subList(1, 3))
                .containsExactly("<fd0a0000000101020000050000000000000000013f51", "<" + signed);
        Observation seen = probe.observe(frames);
        assertThat(seen.notices()).isEqualTo(Map.of(Notice.SIGNED, 1L, Notice.UNMATCHED, 1L));
        assertThat(seen.messages().get(Observation.NO_MODEL)).containsExactly(new Observation.Message("fd00", true));
    }

    @Test
    void canSignalsLieAtAnyBitInEitherOrderAndTheIdentifierPicksTheModel() throws IOException {
        String layouts = """
                Layout,Field,Type,Bits,ByteOrder,Position,If,Match
                Engine,id,ID,,,,,0x123
                Engine,page,UINT,4,LE,0,,
                Engine,speed,UINT,12,LE,4,page == 0,
                Engine,torque,SINT,10,BE,14,page == 1,
                Wide,id,ID,,,,,0x80000123
                Wide,all,UINT,64,LE,3,,
                Cruise,extended,ID,1,,31,,1
                Cruise,pgn,ID,18,,8,,0xFEF1
                Cruise,heat,FLOAT,,BE,4,,
                """;
        List<List<String>> out = built(layouts, """
                        Engine,speed,IV,,0xABC,,,M
                        Engine,torque,IV,,-2
                        Wide,all,SS,-1,,,,M
                        Cruise,heat,IV,,-inf,,,M
                        """)
                .of(List.of(
                        new Deliveries.Message(0x123, "00000077"),
                        new Deliveries.Message(0x123, "010000"),
                        new Deliveries.Message(0x80000123L, "00".repeat(9)),
                        new Deliveries.Message(0x98FEF13DL, "0000000000")));

        assertThat(IntStream.range(0, 4).mapToObj(at -> out.get(at).get(at)))
                .containsExactly("<c0ab0077", "<0103fe", "<f8ffffffffffffff07", "<0ff8000000");
        assertThat(out.get(0).subList(1, 4)).containsExactly("<010000", "<" + "00".repeat(9), "<0000000000");
    }

    /** Each is right for "123456789" by its published check value, so the probe must make it right for "023456789" and back. */
    @Test
    void checksumsHaveTheirPublishedCheckValues() throws IOException {
        Map<String, String> checks = new LinkedHashMap<>();
        """
        CRC-8/SMBUS,:f4
        CRC-8/SAE-J1850,:4b
        CRC-8/AUTOSAR,:df
        CRC-16/MODBUS,:4b37
        CRC-16/CCITT-FALSE,:29b1
        CRC-16/XMODEM,:31c3
        CRC-16/MCRF4XX,:6f91
        CRC-16/X-25,:906e
        CRC-32,:cbf43926
        CRC-32C,:e3069283
        SUM8,:dd
        XOR8,:31
        INTERNET,:f62a
        FLETCHER-16,:1ede
        CRC,width=5 poly=5 init=0x1f refin=true xorout=0x1f:c8
        CRC,width=7 poly=9:ea
        CRC,width=12 poly=0x80f refin=false refout=true:daf0
        CRC,width=16 poly=0x1021 init=0xb2aa refin=true:63d0
        CRC,width=24 poly=0x864cfb init=0xb704ce:21cf02
        CRC,width=64 poly=0x42f0e1eba9ea3693 init=0xffffffffffffffff refin=true xorout=0xffffffffffffffff:995dc9bbdf1939fa
        """.lines().forEach(line -> checks.put(line.split(":")[0], line.split(":")[1]));
        StringBuilder layouts = new StringBuilder("Layout,Field,Type,CRC,Bits,Count,Position,Match,Measures\n");
        StringBuilder rows = new StringBuilder();
        List<Deliveries.Message> messages = new ArrayList<>();
        checks.forEach((type, check) -> {
            int id = messages.size();
            layouts.append("L%d,id,ID,,,,,%<d\nL%<d,text,BYTES,,,9\nL%<d,sum,%s\n".formatted(id, type));
            rows.append("L%d,text[0],BF,,1,,,M,0,0,-1\n".formatted(id));
            messages.add(new Deliveries.Message(id, "313233343536373839" + check));
        });
        Deliveries probe = Deliveries.built(
                Probed.withLayouts(folder, layouts.toString(), TITLES.replace("\n", ",Min,Max,State\n") + rows), "gcc");

        List<List<String>> flipped = probe.of(messages);
        List<List<String>> back = probe.of(IntStream.range(0, messages.size())
                .mapToObj(
                        id -> new Deliveries.Message(id, flipped.get(id).get(id).substring(1)))
                .toList());

        for (int id = 0; id < messages.size(); id++) {
            assertThat(flipped.get(id).get(id))
                    .startsWith("<3032")
                    .doesNotEndWith(messages.get(id).hex().substring(18));
            assertThat(back.get(id).get(id)).isEqualTo("<" + messages.get(id).hex());
        }
    }

    @Test
    void theCatalogueFindsACtaphidPacketBehindAReportNumberAndLeavesAModbusReplyAlone() throws IOException {
        String packet = "ffffffff860008" + "00".repeat(57);
        assertThat(built(Deliveries.catalogue("layouts/ctaphid"), "M,packet.command,SS,1,,,CtapHid")
                        .of(messages(packet, "00" + packet))
                        .getFirst())
                .containsExactly("<" + packet.replace("86", "87"), "<00" + packet.replace("86", "87"));

        String rows = Deliveries.catalogue("modbus-tcp")
                .lines()
                .filter(line -> line.startsWith("FaultModel") || line.contains("start_address,SS"))
                .collect(joining("\n"));
        String layouts = Deliveries.catalogue("layouts/modbus-tcp");
        Probed modbus =
                Probed.withLayouts(folder, layouts.replace("ModbusTcp,", "M,"), rows.replace("ModbusTcp,", "M,"));
        assertThat(Deliveries.built(modbus, "gcc")
                        .of(messages("000100000006110100130013", "000100000006110103cd6b05"))
                        .getFirst())
                .containsExactly("<000100000006110100140013", "<000100000006110103cd6b05");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcc -std=c99 -D_DEFAULT_SOURCE -O2",
                "g++ -x c++ -std=c++11",
                "clang -std=gnu99 -O1",
                "gcc -DDAMAT_BARE_METAL=1 -Os"
            })
    void everyCompilerAndFirmwareGiveTheSameBytesWithNoWarning(String compiler) throws IOException {
        Needs.program(compiler.split(" ")[0]);
        Probed program = Probed.withLayouts(folder, Deliveries.catalogue("layouts/coap"), TITLES + """
                M,options[*].value,RESIZE,1,,options[*].delta == 11,Coap
                M,options,RESIZE,1
                M,,REORDER
                """)
                .forFuzzing();
        String strict = compiler + " -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-align -Werror";
        program.compile(strict + " -fsyntax-only \"$SRC/deliveries.c\"")
                .compile(strict + " -DMUTATIONOPT=1 -fsyntax-only \"$SRC/deliveries.c\"");

        assertThat(Deliveries.built(program, strict).of(messages("40017d35" + "b161" + "1100" + "ff32")))
                .containsExactly(List.of("<40017d35b261611100ff32"), List.of("<40017d35b16111001100ff32"), List.of(""));
    }
}
