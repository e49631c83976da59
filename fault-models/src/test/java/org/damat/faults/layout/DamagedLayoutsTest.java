package org.damat.faults.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.damat.faults.model.Mutant;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.suggest.LayoutSuggestions;
import org.damat.testkit.Damage;
import org.junit.jupiter.api.Test;

/** Damaged input is read, or refused with its place. It never ends in any other exception. */
class DamagedLayoutsTest {
    private static final String FAULTS = """
            FaultModel,DataItem,FaultClass,Delta,Value,When,Probe
            Frame,options[*].value[-1],SS,1,,not (options[*].kind & 4 == 4 or crc in (1 5..9)) and head.size <= samples[0],Link
            Frame,samples,RESIZE,-1,,value > 2 and length != 3 || [0] == 0xAA,
            Frame,signals.heat,IV,,-inf,signals.heat not in -1.5..2,
            Frame,,REORDER,,,,
            """;

    private static long readOf(int seeds, LongConsumer reading) {
        return LongStream.range(0, seeds)
                .filter(seed -> {
                    try {
                        reading.accept(seed);
                        return true;
                    } catch (BadInputException refused) {
                        assertThat(refused.problems())
                                .as("seed %d", seed)
                                .isNotEmpty()
                                .allMatch(problem -> problem.where().matches("[lt]\\.csv:\\d+.*|buffer_type"));
                        return false;
                    }
                })
                .count();
    }

    @Test
    void whateverLayoutsAreAcceptedGetSuggestionsThatAreValid() {
        long accepted = readOf(Integer.getInteger("seeds", 3000), seed -> {
            String text = Damage.done(seed % 3 == 0 ? LayoutTables.MQTT : LayoutTables.NESTED, seed);
            String rows = LayoutSuggestions.csv(
                    LayoutSuggestions.rows(LayoutTables.layouts(text).messages(), Optional.empty()));
            assertThatCode(() -> assertThat(LayoutTables.faults(text, rows).mutants())
                            .allMatch(Mutant::isValid))
                    .as(text)
                    .doesNotThrowAnyException();
        });

        assertThat(accepted).isGreaterThan(50);
    }

    @Test
    void damagedPathsAndConditionsAreReadOrRefused() {
        assertThat(LayoutTables.faults(LayoutTables.NESTED, FAULTS).mutants())
                .hasSize(4)
                .allMatch(Mutant::isValid);
        assertThat(readOf(
                        Integer.getInteger("seeds", 2000),
                        seed -> LayoutTables.faults(LayoutTables.NESTED, Damage.done(FAULTS, seed))))
                .isGreaterThan(50);
    }

    @Test
    void aConditionThatWouldMultiplyOutWithoutEndIsRefused() {
        String when = String.join(" and ", Collections.nCopies(40, "crc in (1 3 5 7)"));

        assertThatThrownBy(() ->
                        LayoutTables.faults(LayoutTables.NESTED, "FaultModel,FaultClass,When\nFrame,DROP," + when))
                .hasMessageContaining("t.csv:2, column When: has more than 2000 comparisons");
    }
}
