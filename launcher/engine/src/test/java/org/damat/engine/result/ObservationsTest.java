package org.damat.engine.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.damat.engine.plan.Simulation;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.probes.record.Observation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObservationsTest {
    private static Observation seeing(int number, Observation.Values values) {
        return new Observation(Map.of(0, 1L), Map.of(number, values), new BitSet(), Map.of());
    }

    @ParameterizedTest
    @CsvSource({
        "5 5 1, 5 5 2, false",
        "5 5 1, 6 6 1, true",
        "1 9 1, 1 9 1, false",
        "1 9 1, 1 9 2, true",
        "1 9 1, 1 8 1, true"
    })
    void aTestIsSparedOnlyIfBothBaselineRunsSawTheSameValues(String first, String second, boolean mayApply) {
        FaultTable table = Simulation.createStart(1, 1, 1, 1).table().read();
        Observations all = Observations.NONE;
        for (String seen : List.of(first, second)) {
            long[] values =
                    Stream.of(seen.split(" ")).mapToLong(Long::parseLong).toArray();
            Observation observation = seeing(0, new Observation.Values(values[0], values[1], values[2]));
            assertThat(all.isNew(observation)).isEqualTo(mayApply || !all.reachesAProbe());
            all = all.and(observation);
        }

        assertThat(all.mayApply(table.mutants().getFirst(), table)).isEqualTo(mayApply);
    }

    /** Two items have the numbers 0 and 1, and what their conditions read has 2 and 3. */
    @ParameterizedTest
    @CsvSource({"0, 0", "1, 1", "2, 0", "3, 1"})
    void whatVariesSparesNoTestForItsOwnItemAlone(int varying, int mutant) {
        FaultTable table = Simulation.createStart(1, 2, 1, 1).table().read();
        Observations all = Observations.NONE
                .and(seeing(varying, new Observation.Values(5, 5, 5)))
                .and(seeing(varying, new Observation.Values(6, 6, 6)));

        assertThat(table.mutants())
                .filteredOn(each -> all.mayApply(each, table))
                .extracting(Mutant::id)
                .containsExactly(mutant);
        assertThat(all.values(varying).map(seen -> List.of(seen.lowest(), seen.highest())))
                .contains(List.of(5L, 6L));
    }
}
