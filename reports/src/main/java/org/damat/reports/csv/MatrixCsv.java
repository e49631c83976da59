package org.damat.reports.csv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Status;
import org.damat.engine.result.KillMatrix;
import org.damat.engine.result.RunResult;
import org.damat.faults.model.CsvOutput;
import org.damat.reports.review.Review;

/** The files of a run with --matrix. */
public final class MatrixCsv {
    private static final String KILLS = "kill_matrix.csv";
    private static final String TESTS = "test_effectiveness.csv";
    private static final String CALLS = "probe_calls.csv";

    public static final List<String> NAMES = List.of(KILLS, TESTS, CALLS);

    private MatrixCsv() {}

    /** The text of each, by its name; none for any other run. */
    public static Map<String, String> files(Review review) {
        RunResult results = review.results();
        return review.matrix()
                .map(matrix -> Map.of(KILLS, kills(results), TESTS, tests(matrix), CALLS, calls(results)))
                .orElse(Map.of());
    }

    private static String kills(RunResult results) {
        List<String> tests = results.suite().names(test -> true);
        return CsvOutput.of(
                CsvOutput.joined(List.of("MutationOpt"), tests),
                results.verdicts().stream().map(verdict -> {
                    List<String> cells = new ArrayList<>(Collections.nCopies(tests.size(), ""));
                    verdict.testResults(MutantTestResult.State.KILLED)
                            .forEach(testResult -> cells.set(testResult.test(), Status.KILLED.name()));
                    verdict.testResults(MutantTestResult.State.SURVIVED)
                            .forEach(testResult -> cells.set(testResult.test(), Status.LIVE.name()));
                    return CsvOutput.joined(
                            List.of(Integer.toString(verdict.mutant().id())), cells);
                }));
    }

    private static String tests(KillMatrix matrix) {
        return CsvOutput.of(
                List.of("Test", "Applied", "Kills", "UniqueKills", "InSmallSet", "UniquelyKilled"),
                matrix.tests().stream()
                        .map(test -> List.of(
                                test.name(),
                                Integer.toString(test.applied()),
                                Integer.toString(test.kills()),
                                Integer.toString(test.uniqueKills().size()),
                                test.needed() ? "yes" : "no",
                                StringUtils.join(test.uniqueKills(), ' '))));
    }

    private static String calls(RunResult results) {
        List<String> models = results.table().modelNames();
        return CsvOutput.of(
                List.of("FaultModel", "Test", "Calls"),
                IntStream.range(0, models.size())
                        .boxed()
                        .flatMap(model -> results.suite().testsReaching(model).stream()
                                .map(test -> List.of(
                                        models.get(model),
                                        test.name(),
                                        Long.toString(test.observations().calls(model))))));
    }
}
