package org.damat.reports.score;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Comparison;
import org.damat.engine.result.RunSummary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatesTest {
    private static final Map<Character, Status> LETTERS = Map.of(
            'K',
            Status.KILLED,
            'L',
            Status.LIVE,
            'A',
            Status.NOT_APPLIED,
            'C',
            Status.NOT_COVERED,
            'E',
            Status.ERROR,
            'P',
            Status.PENDING,
            'W',
            Status.WAIVED);

    /** A letter is a mutant's status; a dot is one that the table lacks. */
    private static RunSummary run(String letters, String tests) {
        Map<String, Status> statuses = new LinkedHashMap<>();
        IntStream.range(0, letters.length())
                .filter(at -> letters.charAt(at) != '.')
                .forEach(at -> statuses.put("m" + at, LETTERS.get(letters.charAt(at))));
        return RunSummary.of(
                1, new Concluded(0, 0, new Started.Scope(tests, "", 1, 1), 4, 3, statuses, Map.of(), 0, Map.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "KKLACEW, SCORE, 66.6, true",
        "KKLACEW, SCORE, 66.67, false",
        "KKLACEW, OPERATION_COVERAGE, 75, true",
        "KKLACEW, OPERATION_COVERAGE, 75.01, false",
        "K, MODEL_COVERAGE, 75, true",
        "K, MODEL_COVERAGE, 76, false",
        "A, SCORE, 0, true",
        "A, SCORE, 1, false"
    })
    void aMinimumIsComparedUnrounded(String letters, Metric metric, BigDecimal least, boolean met) {
        assertThat(new Gates(Map.of(metric, least), false).judge(run(letters, ""), Optional.empty()))
                .extracting(Gates.Outcome::met)
                .containsExactly(met);
    }

    @ParameterizedTest
    @CsvSource({
        "KK, KL, '', false",
        "KK, KA, '', false",
        "KK, KC, '', false",
        "KK, KW, '', true",
        "KK, KP, '', true",
        "KK, K., '', true",
        "K., KL, '', true",
        "KA, KL, '', true",
        "KK, KL, some, true"
    })
    void aRegressionIsALostKillThatEveryTestHasHeard(String before, String after, String tests, boolean met) {
        Comparison comparison = Comparison.of(run(before, ""), run(after, tests));

        assertThat(new Gates(Map.of(), true).judge(comparison.after(), Optional.of(comparison)))
                .extracting(Gates.Outcome::met)
                .containsExactly(met);
    }

    @ParameterizedTest
    @CsvSource({
        "KK, '', Gate met: No regression since run 1.",
        "KL, '', 'Gate missed: Regression: killed in run 1 and no longer: #1.'",
        "KL, some, Gate not checked: This partial run cannot rule out a regression since run 1."
    })
    void aGateSaysWhatItFound(String after, String tests, String words) {
        Comparison comparison = Comparison.of(run("KK", ""), run(after, tests));

        assertThat(new Gates(Map.of(), true).judge(comparison.after(), Optional.of(comparison)))
                .extracting(Gates.Outcome::inWords)
                .containsExactly(words);
    }

    @Test
    void eachChangeIsSortedIntoItsKindAndOnlyWholeRunsHaveADifference() {
        Comparison comparison = Comparison.of(run("LKAK.K", ""), run("KLC.KK", ""));

        assertThat(comparison.changes().values())
                .containsExactly(List.of("m0"), List.of("m1"), List.of("m2"), List.of("m4"), List.of("m3"));
        assertThat(Metric.SCORE.difference(Comparison.of(run("LK", ""), run("KK", ""))))
                .contains("+50.0");
        assertThat(Metric.SCORE.difference(Comparison.of(run("LK", ""), run("KP", ""))))
                .isEmpty();
    }
}
