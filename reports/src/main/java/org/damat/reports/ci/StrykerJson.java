package org.damat.reports.ci;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.Mutant;
import org.damat.faults.table.TableFile;
import org.damat.reports.review.Finding;
import org.damat.reports.review.Review;
import org.damat.reports.review.RunFacts;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationFeature;

/**
 * The mutation-testing-report-schema, with the fault-model table as the source file and its rows as the mutated code.
 */
public final class StrykerJson {
    private record Position(int line, int column) {}

    private record Location(Position start, Position end) {}

    private record MutantResult(
            String id,
            String mutatorName,
            String description,
            Location location,
            String status,
            String statusReason,
            List<String> coveredBy,
            List<String> killedBy) {}

    private StrykerJson() {}

    public static void write(Review review, OutputStream out) throws IOException {
        RunResult results = review.results();
        TableFile table = results.table().file();
        List<MutantResult> mutants = review.findings().stream()
                .map(finding ->
                        mutant(finding, results.verdicts().get(finding.mutant().id()), table))
                .toList();
        List<Map<String, String>> tests = results.suite().tests().stream()
                .map(test -> Map.of("id", Integer.toString(test.number()), "name", test.name()))
                .toList();
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("schemaVersion", "2");
        report.put("thresholds", Map.of("high", 80, "low", 60));
        report.put(
                "framework", Map.of("name", "damat", "version", review.about().version()));
        report.put("config", review.about().all().stream().collect(toMap(RunFacts.Fact::name, RunFacts.Fact::value)));
        report.put(
                "files",
                Map.of(
                        String.valueOf(Path.of(table.name()).getFileName()),
                        Map.of("language", "csv", "source", table.text(), "mutants", mutants)));
        report.put("testFiles", Map.of("tests", Map.of("tests", tests)));
        new ObjectMapper()
                .writer()
                .without(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValue(out, report);
    }

    private static MutantResult mutant(Finding finding, Verdict verdict, TableFile table) {
        Mutant mutant = finding.mutant();
        int line = mutant.definition().line();
        return new MutantResult(
                Integer.toString(mutant.id()),
                mutant.definition().faultClass().name(),
                mutant.title(),
                new Location(
                        new Position(line, 1),
                        new Position(line, table.lines().get(line - 1).length() + 1)),
                status(finding),
                (finding.evidence() + ". " + finding.advice()).strip(),
                testIds(verdict.testResults().stream()),
                testIds(verdict.testResults(MutantTestResult.State.KILLED)));
    }

    private static List<String> testIds(Stream<MutantTestResult> testResults) {
        return testResults
                .map(testResult -> Integer.toString(testResult.test()))
                .toList();
    }

    private static String status(Finding finding) {
        return switch (finding.status()) {
            case KILLED -> finding.how().equals("timeout") ? "Timeout" : "Killed";
            case LIVE -> "Survived";
            case NOT_APPLIED, NOT_COVERED -> "NoCoverage";
            case INVALID, WAIVED -> "Ignored";
            case ERROR -> "RuntimeError";
            case PENDING -> "Pending";
        };
    }
}
