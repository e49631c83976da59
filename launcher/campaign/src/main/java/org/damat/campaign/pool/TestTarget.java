package org.damat.campaign.pool;

import java.util.List;
import java.util.stream.Stream;
import org.damat.campaign.outcome.OutcomeClassifier;
import org.damat.engine.journal.ListedTest;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.engine.verdict.TestBaseline;

/** What is needed to run one test and to read its outcome. */
public record TestTarget(int index, ListedTest listed, OutcomeClassifier.Rows rows) {
    public static TestTarget of(TestBaseline test) {
        return new TestTarget(test.getIndex(), test.getListed(), OutcomeClassifier.Rows.of(test.getExecutions()));
    }

    /** Returns the prerequisites of {@code test} in {@code run}, and then {@code test}. */
    public static List<TestTarget> withPrerequisites(TestResult test, RunResult run) {
        return Stream.concat(test.prerequisites().stream().map(run::test), Stream.of(test))
                .map(member ->
                        new TestTarget(member.number(), member.listed(), OutcomeClassifier.Rows.of(member.unmutated())))
                .toList();
    }
}
