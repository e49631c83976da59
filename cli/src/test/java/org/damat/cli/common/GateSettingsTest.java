package org.damat.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.damat.faults.problem.Problems;
import org.damat.reports.score.Gates;
import org.damat.reports.score.Metric;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateSettingsTest {
    @ParameterizedTest
    @CsvSource({"0, 0", "1, 1", "0.5%, 0.5", "100, 100", "0.8, ", "100.1, ", "-1, ", "high, "})
    void aMinimumIsAPercentageThatCannotBeTakenForAFraction(String typed, BigDecimal least, @TempDir Path folder)
            throws IOException {
        Settings settings = Settings.load(Workspace.at(folder), Map.of(Setting.MIN_SCORE, typed));

        assertThat(new Problems().attempt(() -> GateSettings.read(settings)))
                .isEqualTo(Optional.ofNullable(least).map(given -> new Gates(Map.of(Metric.SCORE, given), false)));
    }
}
