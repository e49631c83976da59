package org.damat.faults.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.damat.faults.rule.Condition;
import org.damat.faults.rule.Guard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealPatternsTest {
    private static FaultTable table(String cells) {
        return Tables.file(
                "float", "FaultModel,DataItem,Span,Type,FaultClass,Threshold,Delta,Value,When\nM,0,1,FLOAT," + cells);
    }

    private static Condition when(String text) {
        return table("SS,,1,," + text).mutants().getFirst().definition().when();
    }

    @Test
    void aPatternIsAnotherMutantThanTheNumberThatLooksLikeIt() {
        assertThat(table("IV,,,0x10").hash()).isNotEqualTo(table("IV,,,16").hash());
    }

    @Test
    void aConditionOrdersByTheNumberAndFindsANanByItsBits() {
        assertThat(when("[1] > 0xBF800000")).isEqualTo(when("[1] > -1"));
        assertThat(when("value == 0x10")).isEqualTo(when("value == 16"));
        assertThat(when("value == 0x7FC00000").terms().getFirst().guard()).isEqualTo(new Guard(0x7FC00000, 0x7FC00000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"VAT,0x7FC00000,1", "SS,,0x7F800000", "SS,,1,,value < 0x7FC00000"})
    void aLimitOrAnOperandMustBeFinite(String cells) {
        assertThatThrownBy(() -> table(cells)).hasMessageContaining("a finite number is needed");
    }
}
