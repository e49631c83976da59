package org.damat.cli.common;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import org.damat.faults.problem.Problems;
import org.damat.reports.score.Gates;
import org.damat.reports.score.Metric;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** Reads the gates from the settings. */
public final class GateSettings {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    private GateSettings() {}

    public static Gates read(Settings settings) {
        Problems problems = new Problems();
        Map<Metric, BigDecimal> minimums = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            Setting setting = switch (metric) {
                case MODEL_COVERAGE -> Setting.MIN_MODEL_COVERAGE;
                case OPERATION_COVERAGE -> Setting.MIN_OPERATION_COVERAGE;
                case SCORE -> Setting.MIN_SCORE;
            };
            if (!settings.text(setting).isEmpty()) {
                problems.check(() -> minimums.put(metric, percentage(settings, setting)));
            }
        }
        boolean noRegression = problems.attempt(() -> settings.isOn(Setting.FAIL_ON_REGRESSION))
                .orElse(false);
        problems.refuseIfAny();
        return new Gates(minimums, noRegression);
    }

    private static BigDecimal percentage(Settings settings, Setting setting) {
        String text = settings.text(setting);
        if (!text.matches("\\d{1,3}(\\.\\d{1,20})?%?")) {
            throw settings.refusal(setting, "Write a percentage from 0 to 100");
        }
        BigDecimal value = new BigDecimal(text.replace("%", ""));
        // A gate of 0.8% would let everything through, and whoever writes 0.8 means 80.
        boolean fraction = value.signum() > 0 && value.compareTo(BigDecimal.ONE) < 0 && !text.endsWith("%");
        if (fraction || value.compareTo(HUNDRED) > 0) {
            throw settings.refusal(setting, "Write a percentage from 0 to 100, such as 80");
        }
        return value;
    }
}
