package org.damat.reports.csv;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;
import org.damat.engine.result.Ratio;
import org.damat.faults.model.CsvOutput;
import org.damat.reports.review.Review;
import org.damat.reports.score.KillCause;
import org.damat.reports.score.RequirementScore;

/** The small tables that a reviewer asks for: what was run, how mutants died, and the score of each requirement. */
public final class EvidenceCsv {
    public static final String REQUIREMENTS = "mutation_score_by_requirement.csv";
    private static final List<Status> UNCOUNTED = List.of(Status.NOT_APPLIED, Status.NOT_COVERED, Status.WAIVED);

    private EvidenceCsv() {}

    /** The text of each, by its name. There is none of requirements if no table names any. */
    public static Map<String, String> files(Review review) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put(
                "about_this_run.csv",
                CsvOutput.of(
                        List.of("Fact", "Value"),
                        review.about().all().stream().map(fact -> List.of(fact.name(), fact.value()))));
        files.put(
                "kills_by_cause.csv",
                CsvOutput.of(
                        ClassicCsv.scoreTitles("Cause"),
                        Stream.of(KillCause.values())
                                .map(cause -> ClassicCsv.scoreCells(
                                        cause.word(), review.kills().by(cause)))));
        if (!review.requirements().isEmpty()) {
            files.put(REQUIREMENTS, requirements(review));
        }
        return files;
    }

    private static String requirements(Review review) {
        RequirementScore general =
                new RequirementScore("General", review.summary().tally(), List.of(), new Ratio(0, 0));
        return CsvOutput.of(
                CsvOutput.joined(
                        ClassicCsv.scoreTitles("Requirement"),
                        List.of("NotApplied", "NotCovered", "Waived", "Tests", "ScoreOfItsTests")),
                Stream.concat(Stream.of(general), review.requirements().stream())
                        .map(EvidenceCsv::row));
    }

    private static List<String> row(RequirementScore requirement) {
        List<String> cells = new ArrayList<>(
                ClassicCsv.scoreCells(requirement.id(), requirement.tally().score()));
        UNCOUNTED.forEach(
                status -> cells.add(Integer.toString(requirement.tally().count(status))));
        cells.add(String.join("; ", requirement.tests()));
        cells.add(requirement.ofItsTests().percent());
        return cells;
    }
}
