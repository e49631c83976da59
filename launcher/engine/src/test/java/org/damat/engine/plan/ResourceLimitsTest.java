package org.damat.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.damat.engine.journal.ListedTest;
import org.damat.engine.result.Cost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceLimitsTest {
    @ParameterizedTest
    @CsvSource({"0, 3600, 2000", "8, 60, 2000", "2100, 60, 8400", "39939, 399, 159756"})
    void limitsFollowTheNominalTime(long nominal, long baselineSeconds, long millis) {
        ListedTest test = new ListedTest("t", nominal, List.of());
        ResourceLimits limits = ResourceLimits.of(test, new Cost(1, 1, 1, 1L << 30));

        assertThat(ResourceLimits.ofBaseline(test).time()).hasSeconds(baselineSeconds);
        assertThat(limits).isEqualTo(new ResourceLimits(Duration.ofMillis(millis), 8L << 30, false));
        assertThat(limits.extendedTo(30_000))
                .isEqualTo(new ResourceLimits(Duration.ofMillis(Math.max(30_000, millis)), 8L << 30, true));
    }

    @Test
    void aDelayIsAllowedTenTimesForEachCallAndOneMore() {
        assertThat(new ResourceLimits(Duration.ofSeconds(2), 0, false)
                        .allowingDelays(Duration.ofSeconds(1), 1)
                        .time())
                .hasSeconds(2 + 10 * 2);
    }
}
