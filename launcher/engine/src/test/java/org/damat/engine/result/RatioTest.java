package org.damat.engine.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatioTest {
    @ParameterizedTest
    @CsvSource({
        "2, 2, 1.0, 100.0, 100.0%",
        "42, 43, 0.977, 97.67, 97.7%",
        "0, 5, 0.0, 0.0, 0.0%",
        "9999, 10000, 1.0, 99.99, 99.9%",
        "0, 0, NA, NA, NA"
    })
    void aRatioIsWrittenAsEachReportWantsIt(int part, int whole, String fraction, String percent, String shown) {
        Ratio ratio = new Ratio(part, whole);

        assertThat(List.of(ratio.fraction(), ratio.percent(), ratio.shown())).containsExactly(fraction, percent, shown);
    }
}
