package org.damat.faults.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;
import org.damat.faults.table.TableFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a row's field is, how it is read, and what it is called. */
class FieldsTest {
    private static final String TITLES =
            "FaultModel,FaultClass,Delta,DataItem,Span,Type,BitOffset,BitWidth,ByteOrder,Member,When,Min,Max,Occurrence\n";

    private static FaultTable table(String bufferType, String rows) {
        return FaultTableReader.read(
                new TableFile("t.csv", TITLES + rows.replace("~", "\n")), BufferLayout.of(bufferType, 4, "type"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uint8_t  | 0,3,INT          | 4 0 24 UNSIGNED | M[0]           | 255
            uint8_t  | 1,4,INT,,,LE     | 5 0 32 SIGNED LE | M[1]          | 255
            int8_t   | -1,1,LONG        | -1 0 8 SIGNED   | M[-1]          | -1
            uint8_t  | 0,4,HEX          | 4 0 32 UNSIGNED | M[0]           | 0xFF
            int8_t   | 0,1,HEX          | 4 0 8 SIGNED    | M[0]           | 0xFF
            short    | 0,1,HEX,7        | 4 7 9 UNSIGNED  | M[0 bits 7..15] | 0xFF
            short    | 0,1,INT,15,1     | 4 15 1 UNSIGNED | M[0 bit 15]    | 1
            short    | 0,1,SINT,,4      | 4 0 4 SIGNED    | M[0 bits 0..3] | -1
            uint64_t | 0,1,FLOAT,32     | 4 32 32 REAL    | M[0 bits 32..63] | 3.57E-43
            float    | 0,1,FLOAT,,32    | 4 0 32 REAL     | M[0 bits 0..31] | 3.57E-43
            ''       | ,,INT,,,,a.b[2]  | 0 0 64 SIGNED   | M.a.b[2]       | 255
            """)
    void aFieldIsPlacedBehindThePaddingAndSignedByItsType(
            String bufferType, String cells, String expected, String name, String shown) {
        Definition row = table(bufferType, "M,SS,1," + cells).mutants().get(0).definition();
        Field field = row.field();

        assertThat(field.place().index() + " " + field.shift() + " " + field.bits() + " " + field.encoding()
                        + (field.place().littleEndian() ? " LE" : ""))
                .isEqualTo(expected);
        assertThat(row.itemName()).isEqualTo(name);
        assertThat(row.format(0xFF & field.mask())).isEqualTo(shown);
        assertThat(field.raw(field.rank(1))).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            M,SS,1,0,1,INT,8                 | from 0 to 7
            M,SS,1,0,1,INT,6,3               | from 1 to 2
            M,SS,1,0,9,INT                   | Use a Span of at most 8
            M,SS,1,0,8,FLOAT,,33             | the field has 33 bits
            M,SS,1,0,,INT,,,,a               | either a member or a data item
            M,SS,1,0,1,INT,,,,,[0] > 0.5     | 0.5 is fractional
            M,SS,1,0,1,INT~M,CHECKSUM,,9,,SUM8,,,,,,3,2   | 3 is after Max
            M,SS,1,0,1,INT~M,CHECKSUM,,9,,SUM8,,,,,,-2,-3 | -2 is after Max
            M,SS,1,0,1,INT~M,CHECKSUM,,9,,SUM8,1,,,,,0,8  | a checksum has no use for it
            """)
    void whatDoesNotFitItsPlaceIsRefused(String rows, String message) {
        assertThatThrownBy(() -> table("uint8_t", rows)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "9, 0, 0, '', false",
        "9, 0, -2, '', true",
        "9, -3, 8, '', true",
        "-1, 0, 8, '', true",
        "9, 0, 8, length > 9, true"
    })
    void aChecksumNeedsALengthIfAnyPartOfItCountsFromTheEnd(int place, int from, int to, String when, boolean needs) {
        FaultTable table =
                table("uint8_t", "M,SS,1,0,1,INT~M,CHECKSUM,,%d,,SUM8,,,,,%s,%d,%d".formatted(place, when, from, to));

        assertThat(table.models().get(0).checksums()).hasSize(1);
        assertThat(table.modelsThatNeedALength().contains("M")).isEqualTo(needs);
    }

    @Test
    void aMemberInAConditionIsReadAsADoubleUnlessThatWouldLoseBits() {
        FaultModel model = table("", "M,SS,1,,,INT,,,,own,small > 0.5 and flags & 1 == 0 and huge < 0x20000000000000")
                .models()
                .get(0);

        assertThat(model.members())
                .containsExactly(
                        new FaultModel.Member("own", FaultModel.Conversion.INTEGER, true),
                                new FaultModel.Member("small", FaultModel.Conversion.DOUBLE, false),
                        new FaultModel.Member("flags", FaultModel.Conversion.INTEGER, false),
                                new FaultModel.Member("huge", FaultModel.Conversion.INTEGER, false));
    }

    @Test
    void modelsAreNumberedAsTheyComeAndKnowTheirActions() {
        FaultTable table = table("uint8_t", "A,SS,1,0,1,INT~B,DROP,,,,,,,,,,,,every 2~A,SS,1,1,1,INT");

        assertThat(table.mutants()).extracting(table::modelOf).containsExactly(0, 1, 0);
        assertThat(table.findModel("B")).contains(1);
        assertThat(table.modelNames()).filteredOn(table::needsDelivery).containsExactly("B");
        assertThat(table.actionsOf("A")).anyMatch(Action::isArithmetic);
        assertThat(table.items()).extracting(FaultTable.Item::selective).containsExactly(false, false, true);
        assertThat(table.mutants().get(1).definition().occurrence().step()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"2, '2 3'", "-3, '7 8'", "0, '0 1'"})
    void aPlaceHoldsItsOwnElements(int index, String elements) {
        Place place = new Place(index, 2, 8, false);

        assertThat(IntStream.range(0, 10)
                        .filter(element -> place.holds(element, 10))
                        .mapToObj(Integer::toString))
                .containsExactly(elements.split(" "));
    }
}
