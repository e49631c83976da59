package org.damat.reports.score;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.damat.engine.result.Comparison;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.RunSummary;
import org.damat.faults.wording.Text;

/** What a run must reach for exit status 0. Minimums are percentages. */
public record Gates(Map<Metric, BigDecimal> minimums, boolean noRegression) {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    /** One gate, judged. */
    public record Outcome(boolean met, boolean checked, String words) {
        public Outcome(boolean met, String words) {
            this(met, true, words);
        }

        /** With nothing to go by, a gate is not missed. */
        static Outcome unchecked(String why) {
            return new Outcome(true, false, why);
        }

        public String inWords() {
            return "Gate " + (!checked ? "not checked" : met ? "met" : "missed") + ": " + words + ".";
        }
    }

    /** {@code sinceLast} compares the run with the last whole one, if there is any. */
    public List<Outcome> judge(RunSummary run, Optional<Comparison> sinceLast) {
        List<Outcome> outcomes = new ArrayList<>();
        minimums.forEach((metric, least) -> {
            Ratio ratio = metric.of(run);
            BigDecimal needed = least.multiply(BigDecimal.valueOf(Math.max(1, ratio.whole())));
            boolean met = HUNDRED.multiply(BigDecimal.valueOf(ratio.part())).compareTo(needed) >= 0;
            outcomes.add(
                    ratio.known()
                            ? new Outcome(
                                    met, metric.title() + " is " + ratio.shown() + "; the minimum is " + least + "%")
                            : Outcome.unchecked(metric.title() + " is not known yet"));
        });
        if (noRegression) {
            outcomes.add(sinceLast
                    .map(Gates::regression)
                    .orElse(Outcome.unchecked("There is no comparable run to look for a regression against")));
        }
        return outcomes;
    }

    private static Outcome regression(Comparison comparison) {
        String earlier = "run " + comparison.before().number();
        // A run lists its mutants in the order of their ids.
        List<String> keys =
                List.copyOf(comparison.after().conclusion().statuses().keySet());
        Set<String> regressions = Set.copyOf(comparison.regressions());
        List<String> lost = IntStream.range(0, keys.size())
                .filter(id -> regressions.contains(keys.get(id)))
                .mapToObj(id -> "#" + id)
                .toList();
        if (!lost.isEmpty()) {
            return new Outcome(false, "Regression: killed in " + earlier + " and no longer: " + Text.some(lost, 10));
        }
        return comparison.isOfWholeRuns()
                ? new Outcome(true, "No regression since " + earlier)
                : Outcome.unchecked("This partial run cannot rule out a regression since " + earlier);
    }
}
