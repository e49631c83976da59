package org.damat.faults.layout;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.damat.faults.model.Column;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.model.SharedProbe;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.suggest.LayoutSuggestions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingLayoutsTest {
    private static final String HEADER =
            "Layout,Field,Type,Bits,Count,ByteOrder,If,Match,Measures,Position,Valid,Names\n";

    private static LayoutField field(String table, String path) {
        return LayoutTables.layouts(table).messages().getFirst().find(path).orElseThrow();
    }

    @Test
    void whatIsLeftEndsWithTheInnermostLengthLessTheFixedFieldsAfterIt() {
        assertThat(field(LayoutTables.MQTT, "topic").count()).isEqualTo(new Count.Rest(false, 5, 0));
        assertThat(field(LayoutTables.MQTT, "payload").count()).isEqualTo(new Count.Rest(false, 4, 0));
        assertThat(field(HEADER + "A,data,BYTES\nA,crc,CRC-32", "data").count())
                .isEqualTo(new Count.Rest(false, Count.NONE, 32));
    }

    @Test
    void aNestedLayoutCanMeasureFieldsOfTheOneThatHoldsIt() {
        assertThat(field(LayoutTables.NESTED, "head.size").measure())
                .contains(new Measure.Length(8, 12, new Scaling(2, 2, 1)));
        assertThat(LayoutTables.layouts(LayoutTables.NESTED).messages())
                .extracting(Layout::name)
                .containsExactly("Frame");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A,b,B/B,a,A | l.csv:3, column Type: A holds itself: A > B > A
            A,x,BYTES/A,y,STRING | l.csv:2, column Count: it is ambiguous where x ends and y begins
            A,e,E,,*/E,x,BYTES | ambiguous where e.x ends and the next element of e begins
            A,f,UINT,8/A,x,BYTES/A,y,UINT,8,,,f == 1 | ambiguous where x ends and y begins
            A,x,UINT,3/A,y,BYTES | l.csv:3, column Type: y begins 3 bits into a byte
            A,x,UINT,12 | A ends 4 bits into a byte
            A,x,UINT,4/A,y,UINT,12,,LE | Give it a Position
            A,x,UINT,8,,,y == 1/A,y,UINT,8 | y does not come before x
            A,size,UINT,8/A,x,BYTES,,sise | there is no field 'sise'. Did you mean size?
            A,x,BYTES,,2/A,n,UINT,8,,,,,x | a length must come before the end
            A,n,VARINT,,,,,,n..x/A,x,BYTES | a VARINT cannot measure itself
            A,n,UINT,8,,,,,x * 0/A,x,BYTES | scales by 0
            A,n,UINT,8/A,x,BYTES,,n/A,y,UINT,8,,,,,,64 | it follows x, whose size varies
            A,x,UINT,8/A,x,UINT,8 | already has a field x
            A,x,UINT,8,,,,256 | does not fit the field (0 to 255)
            A,x,UINT,8,,,,,,,0..2.5 | 2.5 is fractional
            A,x,UINT,16,,,,,,,"1,000" | either a thousands separator or a list
            A,x,UINT,8,,,,,,,1.. 5 | has an open end inside the list
            A,x,UINT,8,,,,,,,,1=ON 1=OFF | 1 has no name, or two
            A,x,UNIT,8 | Did you mean UINT?
            A,x,UINT,64,1000000000 | larger than 128 MB
            A,x,CRC-32 | no field comes before this checksum
            """)
    void aBadLayoutIsRefusedWithItsRowAndTheRemedy(String rows, String message) {
        assertThatThrownBy(() -> LayoutTables.layouts(HEADER + rows.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void layoutsThatMultiplyOrNestWithoutEndAreRefusedBeforeTheyAreExpanded() {
        String wide = IntStream.range(0, 1000)
                .mapToObj(at -> "L%d,f%d,L%d\n".formatted(at / 100, at, at / 100 + 1))
                .collect(joining());
        String deep = IntStream.range(0, 20_000)
                .mapToObj(at -> "L%d,f,L%d\n".formatted(at, at + 1))
                .collect(joining());

        assertThatThrownBy(() -> LayoutTables.layouts(HEADER + wide + "L10,x,UINT,8"))
                .hasMessageContaining("more than 4096 fields");
        assertThatThrownBy(() -> LayoutTables.layouts(HEADER + deep + "L20000,x,UINT,8"))
                .hasMessageContaining("more than 12 deep");
    }

    @Test
    void valuesAreShownByNameFlagsOrUnit() {
        LayoutField qos = field(LayoutTables.MQTT, "qos");
        LayoutField volts = field(LayoutTables.NESTED, "signals.volts");
        LayoutField kind = field(LayoutTables.NESTED, "options.kind");

        assertThat(qos.meaning().format(qos.value(), 1)).isEqualTo("AT_LEAST_ONCE");
        assertThat(qos.meaning().format(qos.value(), 3)).isEqualTo("3");
        assertThat(volts.meaning().format(volts.value(), 126)).isEqualTo("12.6 V");
        assertThat(kind.meaning().format(kind.value(), 0x15)).isEqualTo("A | C | 0x10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Frame,head.nunber,SS,1 | Did you mean head.number?
            Frame,samples,SS,1 | Write samples[0] for the first
            Frame,options.kind,SS,1 | Write it like options[0].kind
            Frame,options[2].kind,SS,1 | options has only 2 elements
            Frame,options,RESIZE,1 | the size of options cannot vary
            Frame,head,SS,1 | is a layout, and not a number
            Frame,options[0].n,SS,1,options[1].kind == 1 | is in another element
            Frame,crc,SS,1,signals.heat < crc | only two integer fields
            Frame,crc,SS,1,(crc == 1 | a parenthesis is never closed
            Frane,crc,SS,1 | has no layout 'Frane'. Did you mean Frame?
            Head,number,SS,1 | there is no field 'options'
            """)
    void aRowThatMisusesItsLayoutIsRefused(String row, String message) {
        assertThatThrownBy(() ->
                        LayoutTables.faults(LayoutTables.NESTED, "FaultModel,DataItem,FaultClass,Delta,When\n" + row))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void suggestedRowsFollowFromWhatAFieldMeansAndAreAllValid() {
        String rows = LayoutSuggestions.csv(
                LayoutSuggestions.rows(LayoutTables.layouts(LayoutTables.NESTED).messages(), Optional.of("Link")));
        FaultTable table = LayoutTables.faults(LayoutTables.NESTED, rows);

        assertThat(table.warnings()).isEmpty();
        assertThat(table.sharedProbes()).containsExactly(new SharedProbe("Link", List.of(0)));
        assertThat(table.mutants())
                .extracting(Mutant::title)
                .contains(
                        "Frame.head.number HV: holds each value for 2 calls",
                        "Frame.head.number SS: adds 1, at occurrence 2..",
                        "Frame.signals.volts INV: draws another value in 90..150 (9 V to 15 V)",
                        "Frame.signals.volts VAT: turns a value of at most 150 (15 V) into 151 (15.1 V)",
                        "Frame.signals.heat VBT: turns a value of at least -40 into -41.25",
                        "Frame.signals.heat IV: sets it to NaN",
                        "Frame.options[*].kind BF: flips bit 2 (C)",
                        "Frame.options[*].value RESIZE: shortens it by 2",
                        "Frame.samples RESIZE: lengthens it by 1",
                        "Frame.message DROP: drops it")
                .noneMatch(title -> title.contains("sync") || title.contains("spare"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''     | 0=A 1=B 2=C | INV 0 2/IV 3
            ''     | 2=A 255=B   | IV 2/IV 255/IV 3
            0..250 | 255=NONE    | INV 0 250/VAT 250 1
            0..255 | ''          | INV 0 255
            7      | ''          | ''
            """)
    void anIntegerIsMovedWithinItsValidValuesAndOutOfThem(String valid, String names, String expected) {
        Layouts layouts = LayoutTables.layouts(HEADER + "A,x,UINT,8,,,,,,," + valid + "," + names);

        assertThat(LayoutSuggestions.rows(layouts.messages(), Optional.empty()).stream()
                        .filter(row -> row.containsKey(Column.DATA_ITEM))
                        .map(row -> String.join(" ", List.copyOf(row.values()).subList(2, row.size())))
                        .collect(joining("/")))
                .isEqualTo(expected);
    }
}
