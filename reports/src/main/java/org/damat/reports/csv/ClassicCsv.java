package org.damat.reports.csv;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.RunSummary;
import org.damat.engine.result.Tally;
import org.damat.engine.result.TestResult;
import org.damat.faults.model.CsvOutput;
import org.damat.faults.model.Definition;
import org.damat.reports.review.Finding;
import org.damat.reports.review.Review;
import org.damat.reports.score.Metric;

/** The files that scripts written for classic DAMAt read. */
public final class ClassicCsv {
    private ClassicCsv() {}

    /** The text of each, by its name. */
    public static Map<String, String> files(Review review) {
        RunResult results = review.results();
        return Map.of(
                "final_mutants_table.csv",
                        CsvOutput.of(
                                DetailedCsv.CLASSIC_TITLES,
                                review.findings().stream().map(ClassicCsv::finalRow)),
                "mutation_sum_up.csv", sumUp(results.summary()),
                "mutation_score_by_fault_model.csv", scores(results, "FaultModel", Definition::model),
                "mutation_score_by_fault_class.csv",
                        scores(results, "FaultClass", row -> row.faultClass().name()),
                "mutation_score_by_data_item.csv", scores(results, "DataItem", Definition::itemName),
                "test_coverage.csv", coverage(results));
    }

    private static List<String> finalRow(Finding finding) {
        return DetailedCsv.classicCells(
                finding, finding.status() == Status.NOT_APPLIED ? Status.LIVE : finding.status());
    }

    private static String sumUp(RunSummary run) {
        return ratio(Metric.MODEL_COVERAGE.of(run), "all_fault_models", "covered_fault_models", "fault_model_coverage")
                + ratio(Metric.OPERATION_COVERAGE.of(run), "covered_mutants", "applied_mutants", "operator_coverage")
                + ratio(Metric.SCORE.of(run), "applied_mutants", "killed_mutants", "mutation_score");
    }

    private static String ratio(Ratio ratio, String... titles) {
        List<String> row = List.of(Integer.toString(ratio.whole()), Integer.toString(ratio.part()), ratio.fraction());
        return CsvOutput.of(List.of(titles), Stream.of(row));
    }

    private static String scores(RunResult results, String key, Function<Definition, String> group) {
        Stream<Map.Entry<String, Tally>> groups = Stream.concat(
                Stream.of(Map.entry("General", results.summary().tally())), results.tallies(group).entrySet().stream());
        return CsvOutput.of(
                scoreTitles(key),
                groups.map(entry -> scoreCells(entry.getKey(), entry.getValue().score())));
    }

    static List<String> scoreTitles(String key) {
        return List.of(key, "AppliedMutants", "Killed", "MutationScore");
    }

    static List<String> scoreCells(String name, Ratio score) {
        return List.of(name, Integer.toString(score.whole()), Integer.toString(score.part()), score.percent());
    }

    private static String coverage(RunResult results) {
        List<String> models = results.table().modelNames();
        return CsvOutput.of(IntStream.range(0, models.size())
                .mapToObj(model -> CsvOutput.joined(
                        List.of(models.get(model)),
                        results.suite().testsReaching(model).stream()
                                .map(TestResult::name)
                                .toList())));
    }
}
