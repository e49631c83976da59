package org.damat.reports.csv;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.damat.engine.journal.Counts;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.Reliability;
import org.damat.engine.result.TestResult;
import org.damat.faults.model.CsvOutput;
import org.damat.reports.review.Review;
import org.damat.reports.review.UnreliableTests;

/** A row for each test that failed by itself. A run without one has no such file. */
public final class ReliabilityCsv {
    private static final List<String> TITLES =
            List.of("Test", "OwnFailures", "Runs", "FailurePercent", "FailuresToKill", "LoadCeiling", "Outages");

    private ReliabilityCsv() {}

    /** The text, by the file's name. */
    public static Map<String, String> files(Review review) {
        List<TestResult> tests = UnreliableTests.of(review.results());
        return tests.isEmpty()
                ? Map.of()
                : Map.of(
                        UnreliableTests.FILE,
                        CsvOutput.of(TITLES, tests.stream().map(ReliabilityCsv::row)));
    }

    private static List<String> row(TestResult test) {
        Reliability reliability = test.reliability();
        Counts counts = reliability.counts();
        return Stream.of(
                        test.name(),
                        counts.failures(),
                        counts.runs(),
                        new Ratio(counts.failures(), counts.runs()).percent(),
                        reliability.failuresToKill(),
                        reliability.hasConcurrencyLimit() ? reliability.concurrencyLimit() : "",
                        reliability.outages())
                .map(String::valueOf)
                .toList();
    }
}
