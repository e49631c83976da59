package org.damat.reports.html;

import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;
import org.damat.engine.result.KillMatrix;
import org.damat.engine.result.Ratio;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.RunSummary;
import org.damat.faults.model.Definition;
import org.damat.faults.model.FaultClass;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.reports.review.Assessment;
import org.damat.reports.review.Finding;
import org.damat.reports.review.Gap;
import org.damat.reports.review.Review;
import org.damat.reports.review.RunFacts;
import org.damat.reports.score.KillCause;
import org.damat.reports.score.Metric;
import org.damat.reports.score.RequirementScore;
import org.damat.reports.wording.Changes;
import org.damat.reports.wording.Glossary;
import org.damat.reports.wording.Wording;

/** What the page's script draws. */
record PageData(
        String title,
        List<String> facts,
        Assessment assessment,
        List<String> remarks,
        List<Gate> gates,
        List<String> changes,
        List<Figure> ratios,
        List<Cause> causes,
        List<Section> gaps,
        List<Requirement> requirements,
        List<Entry> mutants,
        List<KillMatrix.Contribution> tests,
        Map<Status, String> statuses,
        Map<FaultClass, String> operators,
        List<RunFacts.Fact> about) {

    /** {@code trend} has the whole runs in which the ratio has a value. */
    record Figure(String title, String question, String shown, String counts, String change, List<Point> trend) {}

    record Point(int run, double value, String shown) {}

    record Gate(boolean met, String words) {}

    record Cause(String name, String words, String meaning, int count, String shown) {}

    record Section(Status status, String title, String explanation, List<Advice> suggestions) {}

    record Advice(String subject, String counts, String text) {}

    record Requirement(String id, String score, String counts, List<String> tests, String ofItsTests) {}

    /** {@code since} says how its status changed since the last whole run, and {@code cause} how it was killed. */
    record Entry(
            int id,
            String model,
            String item,
            String label,
            MessageMap strip,
            String operator,
            String change,
            Status status,
            String since,
            String killedBy,
            String cause,
            List<String> requirements,
            String waiver,
            String evidence,
            String advice,
            String reused,
            String log,
            String logEnd,
            String replay) {}

    static PageData of(Review review) {
        Map<String, String> since = new HashMap<>();
        review.sinceLast()
                .ifPresent(runs -> runs.changes()
                        .forEach((change, keys) -> keys.forEach(key -> since.put(key, Changes.of(change)))));
        return new PageData(
                "damat: " + Wording.title(review.summary()),
                List.of(review.facts(), review.about().inBrief()),
                Assessment.of(review),
                review.remarks(),
                review.gates().stream()
                        .map(gate -> new Gate(gate.met(), gate.inWords()))
                        .toList(),
                review.changes(),
                Stream.of(Metric.values()).map(metric -> figure(review, metric)).toList(),
                Stream.of(KillCause.values())
                        .map(cause -> cause(cause, review.kills().by(cause)))
                        .toList(),
                Stream.of(Gap.values()).map(gap -> section(review, gap)).toList(),
                review.requirements().stream().map(PageData::requirement).toList(),
                review.findings().stream()
                        .map(finding -> entry(
                                finding,
                                review.results(),
                                since.getOrDefault(finding.mutant().key(), "")))
                        .toList(),
                review.matrix().map(KillMatrix::tests).orElse(List.of()),
                Stream.of(Status.values())
                        .collect(toMap(status -> status, Glossary::of, (one, _) -> one, TreeMap::new)),
                Glossary.operatorsOf(review.results().table()),
                review.about().all());
    }

    private static Figure figure(Review review, Metric metric) {
        List<Point> trend = review.runs().stream()
                .filter(run -> run.isWhole() && metric.of(run).value().isPresent())
                .map(run -> new Point(
                        run.number(),
                        metric.of(run).value().orElseThrow(),
                        metric.of(run).shown()))
                .toList();
        RunSummary run = review.summary();
        return new Figure(
                metric.title(),
                metric.question(),
                metric.of(run).shown(),
                metric.inWords(run),
                review.change(metric),
                trend);
    }

    private static Cause cause(KillCause cause, Ratio share) {
        return new Cause(cause.word(), cause.inASentence(), cause.meaning(), share.part(), share.shown());
    }

    private static Section section(Review review, Gap gap) {
        List<Advice> advice = review.suggestions(gap).stream()
                .map(each -> new Advice(each.subject(), each.counts(), each.advice()))
                .toList();
        return new Section(gap.status(), gap.title(), gap.explanation(), advice);
    }

    private static Requirement requirement(RequirementScore each) {
        return new Requirement(
                each.id(),
                each.tally().score().shown(),
                each.counts(),
                each.tests(),
                each.ofItsTests().shown());
    }

    private static Entry entry(Finding finding, RunResult run, String since) {
        Mutant mutant = finding.mutant();
        Definition row = mutant.definition();
        FaultTable table = run.table();
        return new Entry(
                mutant.id(),
                row.model(),
                row.itemName(),
                row.label(),
                MessageMap.of(row, table, table.models().get(table.modelOf(mutant))),
                row.faultClass().name(),
                mutant.description(),
                finding.status(),
                since,
                finding.killedBy(),
                KillCause.of(run.verdicts().get(mutant.id()))
                        .map(KillCause::word)
                        .orElse(""),
                row.requirements(),
                mutant.waiver().orElse(""),
                finding.evidence(),
                finding.advice(),
                finding.reusedFrom(),
                finding.log(),
                finding.logEnd(),
                finding.replayCommand());
    }
}
