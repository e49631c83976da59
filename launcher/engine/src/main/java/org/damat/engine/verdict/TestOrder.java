package org.damat.engine.verdict;

import java.util.BitSet;
import java.util.Optional;
import org.damat.engine.journal.Entry;

/** What is known about tests that read the files of earlier tests. */
final class TestOrder {
    private static final int NONE = Integer.MAX_VALUE;

    private int firstWriter = NONE;

    /** Only a test that reaches a probe can write a file that a mutant has changed. */
    private int firstProbedWriter = NONE;

    private Optional<Entry.Dependencies> dependencies = Optional.empty();

    void clear() {
        firstWriter = NONE;
        firstProbedWriter = NONE;
        dependencies = Optional.empty();
    }

    void addWriter(int test, boolean reachesProbe) {
        firstWriter = Math.min(firstWriter, test);
        firstProbedWriter = reachesProbe ? Math.min(firstProbedWriter, test) : firstProbedWriter;
    }

    void add(Entry.Dependencies analyzed) {
        dependencies = Optional.of(analyzed);
    }

    Optional<Entry.Dependencies> getDependencies() {
        return dependencies;
    }

    /** {@code lastUnusableTest} is the index of the last test that fails or is skipped when it runs alone, or -1. */
    boolean needsAnalysis(int lastTest, int lastUnusableTest) {
        return dependencies.isEmpty() && (firstProbedWriter < lastTest || firstWriter < lastUnusableTest);
    }

    /** Whether a test before {@code test} writes files, or is in {@code unprovenTests} and so may yet do so. */
    boolean mayHavePrerequisites(int test, BitSet unprovenTests) {
        return dependencies.isEmpty() && (firstWriter < test || unprovenTests.previousSetBit(test) >= 0);
    }

    boolean isSubsumed(int test) {
        return dependencies
                .filter(analyzed -> analyzed.subsumedTests().get(test))
                .isPresent();
    }
}
