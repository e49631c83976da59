package org.damat.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.Layout;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.model.Column;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.rule.Condition;
import org.damat.faults.suggest.LayoutSuggestions;
import org.damat.faults.table.TableFile;
import org.damat.probes.decode.Decoded;
import org.damat.probes.decode.Decoder;
import org.damat.probes.jvm.runtime.MessageParser;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;
import org.damat.probes.tables.ProbeTables;
import org.damat.testkit.Program;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * All suggested faults, on real messages and on damaged ones. The C runtime runs under ASan and UBSan, and must give the
 * bytes of the Java runtime. {@code -Ddamaged=N} tries more messages.
 */
class LayoutPropertiesTest {
    private static final Pattern FRAME = Pattern.compile("(?m)^# Frame[^:]*: (.*)$");
    private static final int DAMAGED = Integer.getInteger("damaged", 300);

    /** Lengths and checksums within each other, in arrays and around them. */
    private static final String BLOCKS = """
            Layout,Field,Type,Bits,Count,ByteOrder,If,Match,Measures,Position
            Bits,low,SINT,5,,LE,,,,1
            Bits,high,UINT,9,,BE,,,,14
            Bits,end,UINT,1,,BE,,,,23
            Block,size,VARINT,,,,,,tag..words,
            Block,tag,VARINT,,,,,,,
            Block,n,UINT,8,,,,,,
            Block,words,UINT,16,n / 2,LE,,,,
            Block,sum,SUM8,,,,,,,
            Blocks,check,XOR8,,,,,,check..blocks,
            Blocks,total,UINT,16,,,,,check..crc - 3,
            Blocks,bits,Bits,,2,,,,,
            Blocks,count,SINT,8,,,,,,
            Blocks,blocks,Block,,count,,,,,
            Blocks,crc,SUM8,,,,,,,
            """;

    @TempDir
    Path folder;

    /** The checksums are left to the decoder, since the examples' test checks them against published values. */
    private static String sealed(Layout layout, String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        for (int round = 0; round < 3; round++) {
            for (Decoded.Value value :
                    new Decoder(layout).decode(bytes, OptionalLong.empty()).values()) {
                value.rightSum().ifPresent(sum -> bytes[(int) value.start() / 8] = (byte) sum);
            }
        }
        return HexFormat.of().formatHex(bytes);
    }

    private static List<Deliveries.Message> withDamaged(List<String> frames) {
        Random random = new Random(frames.hashCode());
        List<Deliveries.Message> messages =
                new ArrayList<>(frames.stream().map(Deliveries.Message::of).toList());
        for (int left = DAMAGED; left > 0; left--) {
            byte[] bytes = messages.get(random.nextInt(random.nextBoolean() ? frames.size() : messages.size()))
                    .bytes();
            if (bytes.length == 0 || random.nextInt(4) == 0) {
                bytes = Arrays.copyOf(bytes, Math.max(0, bytes.length + random.nextInt(-3, 4)));
            } else {
                int at = random.nextInt(bytes.length);
                bytes[at] = (byte) (random.nextBoolean() ? bytes[at] + random.nextInt(-2, 3) : random.nextInt());
            }
            messages.add(Deliveries.Message.of(HexFormat.of().formatHex(bytes)));
        }
        return messages;
    }

    @ParameterizedTest
    @ValueSource(strings = {"mqtt", "coap", "mavlink2", "modbus-rtu", "blocks"})
    void aMutatedMessageParsesAgainAndDiffersOnlyInItsTargetLengthsAndChecksums(String name) throws IOException {
        String text = name.equals("blocks") ? BLOCKS : Deliveries.catalogue("layouts/" + name);
        List<Layout> layouts = LayoutsReader.read(new TableFile("l.csv", text)).messages();
        String block = "7e" + "7f" + "7c" + "0102".repeat(62) + "00";
        List<String> frames = name.equals("blocks")
                ? List.of(sealed(layouts.getFirst(), "00008d" + "123456789abc" + "02" + block + "03ff010000" + "00"))
                : FRAME.matcher(Deliveries.catalogue(name))
                        .results()
                        .map(frame -> frame.group(1))
                        .toList();
        List<Map<Column, String>> rows = LayoutSuggestions.rows(layouts, Optional.of("M")).stream()
                .filter(row -> row.containsKey(Column.DATA_ITEM))
                .toList();
        Probed program =
                Probed.withLayouts(folder, text, LayoutSuggestions.csv(rows)).forFuzzing();
        Deliveries probe = Deliveries.built(program, Deliveries.SANITIZED);
        List<Deliveries.Message> messages = withDamaged(frames);

        List<List<String>> delivered = probe.of(messages);
        Observation seen = probe.observe(messages);

        int compared = 0;
        for (Mutant mutant : program.table().mutants()) {
            Layout layout = program.table()
                    .models()
                    .get(program.table().modelOf(mutant))
                    .layout()
                    .orElseThrow();
            Decoder decoder = new Decoder(layout);
            for (int at = 0; at < messages.size(); at++) {
                Deliveries.Message after =
                        Deliveries.Message.of(delivered.get(mutant.id()).get(at).substring(1));
                if (!after.equals(messages.get(at))) {
                    assertThat(seen.wouldApply().get(mutant.id()))
                            .as(mutant.title())
                            .isTrue();
                    compared += compare(mutant, decoder, messages.get(at), after) ? 1 : 0;
                }
            }
        }
        assertThat(compared).isGreaterThan(DAMAGED / 2);
        fuzz(probe, messages);
    }

    /** Returns false if the target itself decides how the message parses. */
    private static boolean compare(Mutant mutant, Decoder decoder, Deliveries.Message one, Deliveries.Message other) {
        String what = mutant.title() + ": " + one.hex() + " became " + other.hex();
        Decoded before = decoder.decode(one.bytes(), OptionalLong.empty());
        Decoded after = decoder.decode(other.bytes(), OptionalLong.empty());
        Layout layout = before.layout();
        LayoutField target = layout.field(mutant.definition().field().place().index());
        assertThat(before.status()).as(what).isEqualTo(MessageParser.Status.PARSED);
        if (tellsASize(layout, target)
                || layout.fields().stream().anyMatch(field -> isReadBy(field.presence(), target))) {
            return false;
        }
        Predicate<Decoded.Value> isTarget = value ->
                value.field().number() >= target.number() && value.field().number() < target.end();
        Function<Decoded, List<String>> rest = decoded -> decoded.values().stream()
                .filter(isTarget.negate().and(value -> !tellsASize(layout, value.field())))
                .map(value -> value.path() + (value.rightSum().isEmpty() ? value.elements() : ""))
                .toList();
        assertThat(after.parses()).as(what).isTrue();
        assertThat(rest.apply(after)).as(what).isEqualTo(rest.apply(before));
        assertThat(rightSums(after, isTarget)).as(what).containsAll(rightSums(before, isTarget));
        return true;
    }

    private static List<String> rightSums(Decoded message, Predicate<Decoded.Value> isTarget) {
        return message.values().stream()
                .filter(isTarget.negate())
                .filter(Decoded.Value::isARightSum)
                .map(Decoded.Value::path)
                .toList();
    }

    private static boolean tellsASize(Layout layout, LayoutField field) {
        return field.length().isPresent()
                || layout.fields().stream()
                        .anyMatch(other ->
                                other.count() instanceof Count.FromField from && from.field() == field.number());
    }

    private static boolean isReadBy(Condition condition, LayoutField field) {
        return condition.terms().stream().anyMatch(term -> term.field().place().index() == field.number());
    }

    /** Stacks of faults, as damat fuzz gives them to a probe. */
    private void fuzz(Deliveries probe, List<Deliveries.Message> messages) throws IOException {
        FaultTable table = probe.program().table();
        String rows = ProbeTables.of(table).inWords();
        Random random = new Random(1);
        for (int plan = 0; plan < 6; plan++) {
            Mutant mutant = table.mutants().get(random.nextInt(table.mutants().size()));
            String faults = "%x.0.%x.0.0..0.%x.0.1.%x.%x.2.%x.%x"
                    .formatted(
                            table.modelOf(mutant),
                            plan,
                            mutant.id(),
                            random.nextInt(99),
                            1 << plan,
                            random.nextInt(99),
                            plan);
            Map<String, String> variables = Map.of(
                    "DAMAT_FAULTS",
                    faults,
                    "DAMAT_RECORD",
                    folder.resolve("record").toString());
            probe.program().record(Identity.UNMUTATED);

            List<String> inC = Program.start(folder, variables, List.of("./deliveries"))
                    .end()
                    .ok()
                    .lines()
                    .toList();

            assertThat(probe.inJava(rows, variables, messages)).as(faults).isEqualTo(inC);
        }
    }
}
