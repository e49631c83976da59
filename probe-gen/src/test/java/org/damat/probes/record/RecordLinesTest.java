package org.damat.probes.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.FaultTable;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordLinesTest {
    private static final FaultTable TABLE = FaultTableReader.read(
            new TableFile("t.csv", "FaultModel,DataItem,Span,Type,FaultClass,Delta\nM,0,1,INT,SS,1"),
            BufferLayout.of("uint8_t", 0, ""));
    private static final String HELLO = line("I 1 2 0");

    private final ByteArrayOutputStream rest = new ByteArrayOutputStream();

    private static String line(String body) {
        return "@damat " + body + " " + Integer.toHexString(body.hashCode() & 0xFF) + ".\r\n";
    }

    private ProbeRecord read(int mutant, String output, int chunk) throws IOException {
        RecordLines lines = new RecordLines(TABLE, new Identity(1, 2, mutant));
        byte[] bytes = output.getBytes(UTF_8);
        try (LineFilter filter = new LineFilter(rest, lines::add)) {
            for (int at = 0; at < bytes.length; at += chunk) {
                filter.write(bytes, at, Math.min(chunk, bytes.length - at));
            }
        }
        return lines.read();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 4096})
    void linesAreFoundAnywhereAndAllElseIsPassedOn(int chunk) throws IOException {
        ProbeRecord record =
                read(0, "mail@host @@dam" + HELLO + "prompt> " + line("F 5 6 7 612e63") + "@damat F 1", chunk);

        assertThat(record.applications())
                .isEqualTo(new Applications(0, 0, 1, new Applications.Change(5, 6, "a.c", 7), false));
        assertThat(rest.toString(UTF_8)).isEqualTo("mail@host @@damprompt> @damat F 1");
    }

    @Test
    void aGarbledLineOrOneFromAnUnknownProgramSaysNothing() throws IOException {
        assertThat(read(0, HELLO + line("N 2 1").replace("N 2 1", "N 2 7"), 9)
                        .applications()
                        .count())
                .isZero();
        assertThat(read(0, line("N 2 1"), 9).reachedAProbe()).isFalse();
        assertThat(read(3, HELLO, 9).otherIdentity()).isEqualTo(new Identity(1, 2, 0));
    }

    @Test
    void countsAddUpOverBoots() throws IOException {
        assertThat(read(0, HELLO + line("N 2 1") + line("N 2 2") + HELLO + line("N 2 1"), 99)
                        .applications()
                        .count())
                .isEqualTo(3);
    }

    @Test
    void valuesThatWereNotAllToldNeverLookTheSame() throws IOException {
        String output = line("I 1 2 fffffffe") + line("V 0 1 9 abc 0");

        assertThat(read(-2, output, 99)
                        .observation()
                        .values()
                        .get(0)
                        .sameAs(read(-2, output, 99).observation().values().get(0)))
                .isFalse();
    }

    @Property(seed = "3", tries = 300)
    void noLineCanBreakTheReader(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> words = List.of("", "0", "1", "2", "f", "abc", "7fffffff", "ffffffffffffffff", "f".repeat(17));
        String lines = Stream.generate(() -> line("INFCWVSZ".charAt(random.nextInt(8))
                        + random.ints(random.nextInt(6), 0, words.size())
                                .mapToObj(at -> " " + words.get(at))
                                .collect(joining())))
                .limit(20)
                .collect(joining());

        assertThat(read(-2, line("I 1 2 fffffffe") + lines, 7)
                        .observation()
                        .wouldApply()
                        .length())
                .isLessThanOrEqualTo(1);
    }
}
