package org.damat.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A quick part of the simulation that bench/run makes on a thousand suites. */
class UnreliableSuiteTest {
    private static final int SUITES = 100;

    private static List<UnreliableSuite.Outcome> outcomes(UnreliableSuite kind, boolean sandboxed, int suites) {
        return LongStream.range(0, suites)
                .mapToObj(seed -> kind.simulate(seed, sandboxed))
                .toList();
    }

    @ParameterizedTest
    @EnumSource(names = "FLAKY.*", mode = EnumSource.Mode.MATCH_ALL)
    void flakyTestsGiveEveryStatusRightIn99Of100Runs(UnreliableSuite kind) {
        assertThat(Stream.of(true, false).flatMap(sandboxed -> outcomes(kind, sandboxed, SUITES / 2).stream()))
                .filteredOn(outcome -> !outcome.right())
                .hasSizeLessThanOrEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "OUTAGE, true",
        "OUTAGE, false",
        "FAILING_SCRIPT, true",
        "FAILING_SCRIPT, false",
        "STATE_POLLUTION, false",
        "CONCURRENCY, true"
    })
    void otherFailuresNeverGiveAWrongVerdictAndAreOverAfterOneResume(UnreliableSuite kind, boolean sandboxed) {
        assertThat(outcomes(kind, sandboxed, SUITES / 4)).allMatch(outcome -> outcome.right() && !outcome.wrong());
    }

    /** The counts are those of damat 0.1.0 on the same suites. */
    @ParameterizedTest
    @CsvSource({"true, 18001", "false, 17021"})
    void reliableTestsCostAtMostAFifthMoreThanUnderRulesThatTrustedThem(boolean sandboxed, int earlier) {
        List<UnreliableSuite.Outcome> outcomes = outcomes(UnreliableSuite.NONE, sandboxed, SUITES);

        assertThat(outcomes).allMatch(UnreliableSuite.Outcome::right);
        assertThat(outcomes.stream()
                        .mapToDouble(outcome -> outcome.simulation().executions.size())
                        .sum())
                .isLessThanOrEqualTo(1.2 * earlier);
    }
}
