package org.damat.faults.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.OptionalLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.damat.faults.rule.Effect;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Guard;
import org.damat.faults.rule.Occurrence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows at the edges of what is valid, and exactly what each becomes. Elements are signed bytes; ranks are in hex. */
class LoweringTest {
    private static final String TITLES =
            "FaultModel,DataItem,Span,Type,FaultClass,Min,Max,Threshold,Delta,State,Value,When,Occurrence,Name\n";

    private static FaultTable table(String rows) {
        return Tables.file("int8_t", TITLES + rows);
    }

    private static Mutant last(String row) {
        List<Mutant> mutants = table("M," + row).mutants();
        return mutants.getLast();
    }

    private static String shown(Guard guard) {
        return guard.isEmpty() ? "never" : "%x..%x".formatted(guard.lowest(), guard.highest());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0,1,INT,VAT,,,126,1           | 0..fe SET 7f 0 0
            0,1,INT,VBT,,,127,1           | ff..ff SET 7e 0 0
            0,1,INT,FVBT,,,-127,1         | 0..0 SET 82 0 0
            0,1,INT,FVAT,,,-200,-200      | 0..ff SET 0 0 0
            0,1,INT,FVBT,,,200,-200       | 0..ff SET 0 0 0
            0,1,INT,VOR,2,5,,1            | 82..85 SET 6 0 0
            0,4,FLOAT,VBT,,,0,1           | 7fffffff..ff800000 SET bf800000 0 0
            0,4,FLOAT,VAT,,,0,1           | 7fffff..80000000 SET 3f800000 0 0
            0,1,INT,IV,,,,,,-128          | 0..ff SET 80 0 0
            0,1,INT,IV,,,,,,0xFF          | 0..ff SET ff 0 0
            0,1,INT,IV,,,,,,-0x01         | 0..ff SET ff 0 0
            0,1,INT,IV,,,,,,255           | 255 does not fit
            0,4,FLOAT,IV,,,,,,0x1         | 0..ffffffff SET 1 0 0
            0,4,FLOAT,IV,,,,,,-0x1        | 0..ffffffff SET bf800000 0 0
            0,4,FLOAT,IV,,,,,,0x7FC00000  | 0..ffffffff SET 7fc00000 0 0
            0,4,FLOAT,IV,,,,,,0x100000000 | 4294967296 does not fit
            0,8,DOUBLE,IV,,,,,,0xFFF0000000000000    | 0..ffffffffffffffff SET fff0000000000000 0 0
            0,4,FLOAT,VAT,,,0x1,0x1                  | 7fffff..bf800000 SET 40000000 0 0
            0,4,FLOAT,VAT,,,0x3F800000,0x3F800000    | 7fffff..bf800000 SET 40000000 0 0
            0,4,FLOAT,INV,0xBF800000,0x3DCCCCCD      | 0..ffffffff DRAW bf800000 3dcccccd 0
            0,4,FLOAT,BF,0x0000001F,31,,,-1,1        | 0..ffffffff FLIP 80000000 80000000 1
            0,1,INT,SS,,,,-1              | 0..ff ADD ff 0 0
            0,4,FLOAT,SS,,,,1e39          | 1E+39 does not fit
            0,4,FLOAT,ASA,,,200,0,,1      | 7fffff..ff800000 SCALE 4069000000000000 3ff0000000000000 0
            0,1,INT,ASA,,,130,1,,2        | 0..ff SCALE 7f 2 a
            0,1,BIN,BF,1,7,,,0,1          | 0..ff FLIP fe 0 1
            0,1,BIN,BF,0,6,,,1,99         | 0..ff FLIP 0 7f 8
            0,1,BIN,BF,0,8,,,1,1          | the item has only bits 0 to 7
            0,1,BIN,BF,0,7,,,1,0          | it flips no bits
            ,,,DUPLICATE,,,,,,1000        | 0..ffffffffffffffff COPIES 3e9 0 0
            ,,,DUPLICATE,,,,,,1001        | DUPLICATE cannot have Value 1001
            ,,,TRUNCATE,,,,,,0            | TRUNCATE cannot have Value 0
            """)
    void aRowIsLoweredToExactlyThis(String row, String expected) {
        Effect effect = last(row).effect();

        assertThat(
                        effect instanceof Effect.Rule rule
                                ? "%s %s %x %x %x"
                                        .formatted(
                                                shown(rule.guard()),
                                                rule.action().kind(),
                                                rule.action().first(),
                                                rule.action().second(),
                                                rule.action().third())
                                : ((Effect.Invalid) effect).reason().replaceFirst(" the item \\(.*", ""))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [1] == -1                 | 7f..7f &ff                     | false
            [1] == 0xFF               | ff..ff &ff                     | false
            [1] == 0x7F               | ff..ff &ff                     | false
            [1] & 0x0F != 3           | not 3..3 &f                    | false
            value < 0 or [-1] >= 1    | 0..7f &ff or 81..ff &ff        | true
            length <= 2 and value > 0 | 0..2 &ffffffffffffffff 81..ff &ff | true
            """)
    void aConditionIsLoweredToRanks(String when, String expected, boolean needsALength) {
        FaultTable table = table("M,0,1,INT,SS,,,,1,,," + when);

        assertThat(table.items().get(0).when().terms().stream()
                        .map(term -> (term.opensAlternative() ? "or " : "") + (term.negated() ? "not " : "")
                                + shown(term.guard()) + " &" + Long.toHexString(term.mask()))
                        .collect(joining(" ")))
                .isEqualTo(expected);
        assertThat(table.modelsThatNeedALength().contains("M")).isEqualTo(needsALength);
        assertThat(table.items().get(0).selective()).isTrue();
    }

    @Test
    void anOccurrenceMayBeOneCallOrAllButNotNone() {
        String row = "0,1,INT,SS,,,,1,,,,";

        assertThat(last(row + "3").definition().occurrence()).isEqualTo(new Occurrence(3, 3, 1, Occurrence.CERTAIN));
        assertThat(last(row + "100%").definition().occurrence()).isEqualTo(Occurrence.ALL);
        assertThat(last(row + "25%").definition().occurrence().chance()).isEqualTo(1L << 30);
        assertThatThrownBy(() -> last(row + "0%")).hasMessageContaining("names no calls");
    }

    @Test
    void aMutantIsKnownByWhatItDoesAndNotByItsPlaceNameOrSpelling() {
        FaultTable table = table("M,0,1,INT,SS,,,,16\nM,0,1,int,ss,,,7,0x10,,,,,speed\nM,0,1,INT,SS,,,,16,,,[1] =="
                + " 2\nM,1,1,INT,SS,,,,16");
        List<Mutant> mutants = table.mutants();

        // Stored results name mutants by these keys, and draws start from these salts.
        assertThat(mutants)
                .extracting(Mutant::key)
                .containsExactly(
                        "M,0,1,INT,SS,16/0/0",
                        "M,0,1,INT,SS,16/0/1",
                        "M,0,1,INT,SS,16,When=[1] == 2/0/0",
                        "M,1,1,INT,SS,16/0/0");
        assertThat(mutants.get(1).salt())
                .isEqualTo(mutants.get(0).salt())
                .isNotEqualTo(mutants.get(3).salt());
        assertThat(mutants).extracting(table::itemOf).containsExactly(0, 0, 1, 2);
        assertThat(table.withKey("M,0,1,INT,SS,16/0/1").map(Mutant::copy)).contains(1);
        assertThat(table("M,0,1,INT,SS,,,,0x10").hash())
                .isEqualTo(table("M,0,1,INT,SS,,,,16").hash())
                .isNotEqualTo(
                        Tables.file("uint8_t", TITLES + "M,0,1,INT,SS,,,,16").hash());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2,1,INT,VAT,,,85,1 | M[2] VAT: turns a value of at most 85 into 86 | a value of at most 85 | became 86
            0,1,BIN,BF,3,3,,,0,1,,,on | M.on BF: sets bit 3 | a value with bit 3 clear | had bit 3 set
            0,1,BIN,BF,0,3,,,-1,2 | M[0] BF: flips 2 of bits 0..3 | a value | had some of bits 0..3 flipped
            ,,,DELAY,,,,,,5 | M.message DELAY: delays it by 5 ms | a message | came 5 ms late
            """)
    void aMutantIsPutIntoWords(String row, String title, String need, String consequence) {
        Mutant mutant = last(row);

        assertThat(List.of(mutant.title(), mutant.need(), mutant.consequence(OptionalLong.empty())))
                .containsExactly(title, need, consequence);
        assertThat(mutant.delayPerCall().toMillis()).isEqualTo(row.contains("DELAY") ? 5 : 0);
    }

    @Property(seed = "8")
    void ranksAreInTheOrderOfTheValuesAndLeadBackToThem(@ForAll float one, @ForAll float other) {
        Field field = last("0,4,FLOAT,IV,,,,,,1").definition().field();
        long raw = field.rawOfReal(one);

        assertThat(Integer.signum(Long.compareUnsigned(field.rank(raw), field.rank(field.rawOfReal(other)))))
                .isEqualTo(Integer.signum(Float.compare(one, other)));
        assertThat(field.format(field.raw(field.rank(raw)))).isEqualTo(Float.toString(one));
    }
}
