package org.damat.reports.review;

import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.damat.reports.wording.Wording;

/** One test to write: for a data item, or for a model that no test reaches. It concerns all of {@code mutants}. */
public record Suggestion(Gap gap, String subject, String advice, List<Finding> mutants) {

    /** Survivors come first. Within each gap, so does the test that concerns most mutants. */
    static List<Suggestion> ranked(List<Finding> findings, Oracles oracles) {
        return Stream.of(Gap.values())
                .flatMap(gap -> ranked(gap, findings, oracles))
                .toList();
    }

    private static Stream<Suggestion> ranked(Gap gap, List<Finding> findings, Oracles oracles) {
        Map<String, List<Finding>> groups = findings.stream()
                .filter(finding -> finding.status() == gap.status())
                .collect(groupingBy(
                        finding -> gap == Gap.NEVER_REACHED ? finding.mutant().model() : finding.item(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return groups.entrySet().stream()
                .map(group ->
                        new Suggestion(gap, group.getKey(), advice(gap, group.getValue(), oracles), group.getValue()))
                .sorted(Comparator.comparingInt(suggestion -> -suggestion.mutants.size()));
    }

    private static String advice(Gap gap, List<Finding> group, Oracles oracles) {
        if (gap != Gap.SURVIVED
                || group.stream().map(Finding::advice).distinct().count() == 1) {
            return Advice.some(group.stream().map(Finding::advice), " ");
        }
        List<Finding> noticeable = group.stream()
                .filter(finding -> !finding.advice().equals(Advice.ACT_ONCE))
                .toList();
        String property = noticeable.stream()
                .map(finding -> finding.mutant().id())
                .flatMap(id -> oracles.advice(id, "#" + id).stream())
                .findFirst()
                .orElse("");
        String undone = noticeable.size() == group.size()
                ? ""
                : " Some changes may have undone themselves; see their own advice.";
        return Advice.forSurvivors(noticeable) + property + undone;
    }

    /** "5 live". */
    public String counts() {
        return mutants.size() + " " + Wording.of(gap.status());
    }

    public List<String> ids() {
        return mutants.stream()
                .map(finding -> Integer.toString(finding.mutant().id()))
                .toList();
    }
}
