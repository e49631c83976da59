package org.damat.engine.plan;

import java.util.List;
import java.util.Optional;
import org.damat.engine.result.Cost;
import org.damat.engine.result.Reliability;
import org.damat.engine.result.TestResult;
import org.damat.probes.record.Identity;

/** One unit of work. */
public sealed interface Job {
    int mutant();

    /** The maximum number of jobs that may run while this one does, itself included. */
    int concurrencyLimit();

    default boolean is(Purpose expected) {
        return this instanceof Run run && run.purpose() == expected;
    }

    /** Runs the compile script. {@code mutant} is its MUTATIONOPT. */
    record Build(int mutant, int concurrencyLimit) implements Job {}

    /** Runs all tests in order, to find those that read the files of earlier tests. */
    record DependencyAnalysis() implements Job {
        @Override
        public int concurrencyLimit() {
            return Reliability.UNLIMITED_CONCURRENCY;
        }

        @Override
        public int mutant() {
            return Identity.UNMUTATED;
        }
    }

    /**
     * Runs {@code prerequisites} and then {@code test}, up to the first failure.
     *
     * @param build the MUTATIONOPT of the program to run
     * @param cost the expected cost, if it is known
     */
    record Run(
            int mutant,
            int build,
            List<Integer> prerequisites,
            int test,
            Purpose purpose,
            ResourceLimits limits,
            int concurrencyLimit,
            Optional<Cost> cost)
            implements Job {
        /** Returns a job outside any plan, on the program that holds every mutant. */
        public static Run of(
                int mutant, TestResult test, Purpose purpose, ResourceLimits limits, int concurrencyLimit) {
            return new Run(
                    mutant,
                    Identity.UNMUTATED,
                    test.prerequisites(),
                    test.number(),
                    purpose,
                    limits,
                    concurrencyLimit,
                    test.cost());
        }

        /** Returns the number that selects its mutant or null mutant in a table of {@code mutantCount} mutants. */
        public int getSelector(int mutantCount) {
            return purpose.getSelector(mutant, mutantCount);
        }

        boolean isAttempt() {
            return purpose == Purpose.ATTEMPT || purpose == Purpose.EARLY_ATTEMPT;
        }

        boolean isControl() {
            return mutant == Identity.UNMUTATED || purpose == Purpose.NULL_MUTANT;
        }
    }

    /** Why a test is run. */
    enum Purpose {
        BASELINE,
        /** An attempt that starts while the baseline is still running. */
        EARLY_ATTEMPT,
        /** An execution of a mutant with a test that has not applied it yet. */
        ATTEMPT,
        REPEAT,
        /** An unmutated execution that confirms kills, or samples the test's messages. */
        CONTROL,
        NULL_MUTANT,
        /** An unmutated execution after one that did not pass. */
        RETRY;

        int getSelector(int mutant, int mutantCount) {
            return this == NULL_MUTANT ? mutantCount + mutant : mutant;
        }
    }
}
