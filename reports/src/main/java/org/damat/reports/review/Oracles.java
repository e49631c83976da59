package org.damat.reports.review;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult;
import org.damat.engine.journal.Violation;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;

/** What the state machines add to a review. They never change a verdict. */
final class Oracles {
    private static final int MOST_ALERTS = 5;

    private final RunResult results;

    /** By property, where it first broke with no mutant. */
    private final Map<String, String> brokenAnyway = new LinkedHashMap<>();

    Oracles(RunResult results) {
        this.results = results;
        for (TestResult test : results.suite().tests()) {
            test.unmutated().stream()
                    .flatMap(run -> run.violations().stream())
                    .forEach(violation -> brokenAnyway.putIfAbsent(violation.property(), alert(test, violation)));
        }
    }

    private static String alert(TestResult test, Violation violation) {
        return "With no mutant, " + test.name() + " breaks the property " + violation.property() + ": "
                + violation.what() + ". The trace ends: " + String.join("; ", violation.trace()) + ".";
    }

    List<String> alerts() {
        return brokenAnyway.values().stream().limit(MOST_ALERTS).toList();
    }

    /**
     * A sentence that names the property which would have killed a survivor. {@code name} is what the sentence calls
     * the survivor. A property that is broken even with no mutant is never named.
     */
    Optional<String> advice(int mutant, String name) {
        return results.verdicts()
                .get(mutant)
                .testResults(MutantTestResult.State.SURVIVED)
                .flatMap(testResult -> testResult.executions().stream())
                .filter(Execution::applied)
                .flatMap(run -> run.violations().stream()
                        .filter(violation -> !brokenAnyway.containsKey(violation.property()))
                        .map(violation -> " The property " + violation.property() + " would have killed " + name
                                + ": in " + results.testName(run.test()) + ", " + violation.what() + "."))
                .findFirst();
    }
}
