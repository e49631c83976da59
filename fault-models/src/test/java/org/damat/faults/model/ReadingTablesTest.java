package org.damat.faults.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.read.ItemType;
import org.damat.faults.rule.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReadingTablesTest {
    private static final String CLEAN =
            Tables.HEADER + "Power,0,4,FLOAT,VOR,-1.5,2.25,NA,0.5,NA,NA\nLink,4,1,HEX,IV,NA,NA,NA,NA,NA,0x51\n";

    static Stream<String> asPeopleSaveThem() {
        return Stream.of(
                CLEAN.replace(',', ';').replace('.', ','),
                CLEAN.replace(',', '\t'),
                "\ufeff" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r").replace('-', '\u2212'),
                CLEAN.toLowerCase(Locale.ROOT).replace("power", "Power").replace("link", "Link"),
                CLEAN.replace(",", " , "),
                CLEAN.replace("NA", "").replace("\n", "\n\n# a comment, with a \" in it\n,,,\n"),
                "Our faults, version 2\n\n" + CLEAN.replace("NA", "n/a"),
                "sep=;\n" + CLEAN.replace(',', ';').replace("2.25", "225e-2").replace(";4;", ";4,0;"),
                CLEAN.replace("\n", ",\n"),
                """
                Notes,Fault class,Type,Span,Data_Item,FaultModel,Value,Max,Min,Delta
                "two lines,
                # of notes",VOR,FLOAT,4,0,Power,,2.25,-1.5,0.5
                a 5" disk,IV,HEX,1,4,Link,0x51
                """);
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveThem")
    void aTableGivesTheCleanResultHoweverItWasSaved(String text) {
        assertThat(MutantsTable.csv(Tables.file("uint8_t", text))).isEqualTo("""
                MutationOpt,FaultModel,DataItem,Span,Type,FaultClass,Min,Max,Threshold,Delta,State,Value
                0,Power,0,4,FLOAT,VOR,-1.5,2.25,NA,0.5,NA,NA
                1,Power,0,4,FLOAT,VOR,-1.5,2.25,NA,0.5,NA,NA
                2,Link,4,1,HEX,IV,NA,NA,NA,NA,NA,0x51
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int    | M,0,1,INT,VTA,NA,NA,3,1,NA,NA       | t.csv:2, column FaultClass: 'VTA' is unknown. Did you mean VAT?
            int    | M,0,1,FLAOT,SS,NA,NA,NA,1,NA,NA     | Did you mean FLOAT?
            int    | M,0,1,INT,VAT,NA,NA,NA,1,NA,NA      | column Threshold: has no value. VAT needs a number here
            int    | M,0,1,INT,SS,NA,NA,NA,0.5,NA,NA     | column Delta: 0.5 is fractional
            int    | M,0,1,FLOAT,HV,NA,NA,NA,NA,NA,2.5   | column Value: 2.5 is fractional
            int    | M,0,1,INT,INV,9,3,NA,NA,NA,NA       | column Min: 9 is above Max, 3
            int    | M,0,1,BIN,BF,0,3,NA,NA,2,1          | column State: 2 is not a state
            long   | M,0,2,DOUBLE,SS,NA,NA,NA,1,NA,NA    | makes 128 bits
            char   | M,0,4,DOUBLE,SS,NA,NA,NA,1,NA,NA    | DOUBLE needs 64. Use Span 8
            double | M,0,1,FLOAT,SS,NA,NA,NA,1,NA,NA     | Use Type DOUBLE
            int    | M,0.5,1,INT,SS,NA,NA,NA,1,NA,NA     | column DataItem: 0.5 is not allowed
            int    | a();b,0,1,INT,SS,NA,NA,NA,1,NA,NA   | is not a C identifier
            int    | M,0,1,FLOAT,VAT,NA,NA,3,5,1,NA,NA   | the row has 12 cells and the header 11
            int    | M,0,1,INT,IV,NA,NA,NA,NA,NA,"1,000" | either a thousands separator or a decimal mark
            int    | M,0,1,INT,IV,NA,NA,NA,NA,NA,1e99999 | is not a number
            int    | M,0,1,INT,IV,NA,NA,NA,NA,NA,"7      | t.csv:2: a quote is never closed
            int    | ``                                  | t.csv:1: there are no rows below the header
            """)
    void aRowThatCannotBeReadIsAnErrorWithPlaceAndFix(String bufferType, String row, String message) {
        assertThatThrownBy(() -> Tables.rows(bufferType, row))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "'FaultModel,FaultClass,Type,type', there are two Type columns",
        "'FaultModel,Span,Type', there is no FaultClass column",
        "'FaultModel,FaultClass~M,DROP,~M,DROP', the row has 3 cells",
        "'FaultModel,FaultClass~M,DROP,3', the row has 3 cells"
    })
    void aHeaderMustFitItsRows(String text, String message) {
        assertThatThrownBy(() -> Tables.file("int", text.replace("~", "\n"))).hasMessageContaining(message);
        assertThat(Tables.file("int", "FaultModel,FaultClass\nM,DROP,\nM,REPLAY,,")
                        .mutants())
                .hasSize(2);
    }

    @Test
    void modelsThatDifferOnlyInLetterCaseAreNamed() {
        assertThat(Tables.rows("int", "Send,0,1,INT,SS,,,,1", "send,0,1,INT,SS,,,,1", "send,1,1,INT,SS,,,,1")
                        .warnings())
                .singleElement()
                .asString()
                .contains("t.csv:3: send and Send differ in letter case");
    }

    @Test
    void allErrorsAreListedAtOnce() {
        assertThatThrownBy(() ->
                        Tables.rows("int", "M,x,1,WORD,SS,,,,1,,", "M,0,1,INT,SS,,,,1,,", "", "M,0,1,INT,IV,,,,,,"))
                .isInstanceOfSatisfying(
                        BadInputException.class,
                        refused -> assertThat(refused.problems())
                                .extracting(Problem::where)
                                .containsExactly(
                                        "t.csv:2, column DataItem", "t.csv:2, column Type", "t.csv:5, column Value"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            M,0,1,INT,VAT,,,255,1,,    | 256 does not fit the item (0 to 255)
            M,0,1,INT,IV,,,,,,-1       | -1 does not fit
            M,0,1,INT,INV,0,300,,,,    | 300 does not fit
            M,0,1,INT,FVAT,,,255,1,,   | holds no value that it would act on
            M,0,1,INT,SS,,,,0,,        | adding 0 changes nothing
            M,0,1,INT,SS,,,,256,,      | adding 256 changes nothing
            M,0,1,BIN,BF,0,7,,,-1,0    | flips no bits
            M,0,1,BIN,BF,0,8,,,-1,1    | only bits 0 to 7
            M,0,1,INT,HV,,,,,,1        | under 2 calls
            M,0,4,FLOAT,IV,,,,,,1e39   | does not fit the item (a 32-bit float)
            M,0,4,FLOAT,VAT,,,1e10,1,, | Delta is lost in the rounding
            """)
    void aMutantThatCanNeverActKeepsItsIdAndIsNamed(String row, String reason) {
        FaultTable table = Tables.rows("unsigned char", row, "M,0,1,INT,SS,,,,1,,");

        assertThat(table.mutants()).extracting(Mutant::isValid).containsExactly(false, true);
        assertThat(table.warnings()).singleElement().asString().contains("t.csv:2: mutant 0 is INVALID", reason);
    }

    @ParameterizedTest
    @CsvSource({
        "char, char, 8, UNSIGNED",
        "signed char, signed char, 8, SIGNED",
        "short  unsigned int, unsigned short, 16, UNSIGNED",
        "unsigned, unsigned int, 32, UNSIGNED",
        "long int, long, 64, SIGNED",
        "unsigned long long int, unsigned long long, 64, UNSIGNED",
        "std::uint16_t, uint16_t, 16, UNSIGNED",
        "double, double, 64, REAL"
    })
    void aBufferTypeMayHaveAnyUsualSpelling(String typed, String spelling, int bits, Field.Encoding encoding) {
        assertThat(ElementType.parse(typed, "here")).isEqualTo(new ElementType(spelling, bits, encoding));
    }

    @Test
    void aMutantKeepsItsKeyAndDrawsWhenOtherRowsAndUnusedCellsChange() {
        Mutant alone = Tables.rows("int", "M,0,1,INT,INV,0,16,,,,").mutants().get(0);
        List<Mutant> later = Tables.rows(
                        "int", "N,0,1,INT,SS,,,,1,,", "M,0,1,INT,INV,0,0x10,,7,,", "M,0,1,INT,INV,0,16,,,,")
                .mutants();

        assertThat(later.get(1).key())
                .isEqualTo(alone.key())
                .isNotEqualTo(later.get(2).key());
        assertThat(later.get(1).salt()).isEqualTo(alone.salt());
    }

    @Property(seed = "1", tries = 500)
    void anyTextIsReadOrRefusedWithAProblem(@ForAll("cells") List<String> cells) {
        try {
            assertThat(Tables.rows("short", String.join(",", cells)).mutants()).isNotEmpty();
        } catch (BadInputException refused) {
            assertThat(refused.problems()).allMatch(problem -> problem.where().startsWith("t.csv:"));
        }
    }

    @Provide
    Arbitrary<List<String>> cells() {
        Arbitrary<String> number =
                Arbitraries.of("0", "1", "-1", "2", "64", "0xFFFF", "1e300", "1e-999", ".5", "", "NA", "\"", "\n");
        Arbitrary<String> type = Arbitraries.of(ItemType.class).map(Enum::name);
        Arbitrary<String> operator = Arbitraries.of(FaultClass.class).map(Enum::name);
        return Combinators.combine(
                        Arbitraries.of("1", "2", "4"),
                        type,
                        operator,
                        number.list().ofSize(6))
                .as((span, one, other, numbers) -> List.of("M", "0", span, one, other, String.join(",", numbers)));
    }
}
