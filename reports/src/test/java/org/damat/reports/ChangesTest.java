package org.damat.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Comparison;
import org.damat.engine.result.RunSummary;
import org.damat.reports.wording.Changes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesTest {
    /** A letter for each mutant: killed, live, not covered or pending. A dash is one that the table lacks. */
    private static RunSummary run(int number, String letters, String tests) {
        Map<Character, Status> names =
                Map.of('k', Status.KILLED, 'l', Status.LIVE, 'n', Status.NOT_COVERED, 'p', Status.PENDING);
        Map<String, Status> statuses = new LinkedHashMap<>();
        for (int at = 0; at < letters.length(); at++) {
            statuses.put("m" + at, names.get(letters.charAt(at)));
        }
        statuses.values().removeIf(Objects::isNull);
        return RunSummary.of(
                number, new Concluded(0, 0, new Started.Scope(tests, "", 1, 1), 1, 1, statuses, Map.of(), 0, Map.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kkll | ppkl | ''  | 2 mutants that both runs judged, the score went from 0.0% to 50.0% | 50.0% to 75.0% (+25.0)
            kkll | ppkn | new | 2 mutants that both runs judged, the score went from 0.0% to 50.0% | 50.0% to 75.0% (+25.0)
            kkll | llll | lax | 4 mutants that both runs judged, the score stays at 50.0%.         |
            kl-l | kkl- | ''  | 2 mutants that both runs judged, the score went from 50.0% to 100.0%        |
            kpp  | pll  | ''  | no mutant in common                                                |
            """)
    void runsAreComparedOnTheMutantsThatBothJudged(
            String before, String after, String tests, String shared, String whole) {
        List<String> lines = Changes.onSharedMutants(Comparison.of(run(1, before, ""), run(2, after, tests)));

        assertThat(lines).hasSize(whole == null ? 1 : 2).first().asString().contains(shared);
        assertThat(lines.getLast()).contains(whole == null ? shared : whole);
    }

    @Test
    void twoWholeRunsOfOneTableNeedOnlyTheirCounts() {
        Comparison runs = Comparison.of(run(1, "kll", ""), run(2, "lkk", ""));

        assertThat(Changes.onSharedMutants(runs)).isEmpty();
        assertThat(Changes.counts(runs)).isEqualTo("Since run 1: 2 newly killed, 1 newly live.");
    }
}
