package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Objects;
import org.damat.probes.record.Applications;
import org.damat.probes.record.Identity;
import org.damat.probes.record.Observation;
import org.jspecify.annotations.Nullable;

/**
 * One run of one test, after its prerequisites, with one mutant or none.
 *
 * @param id executions and builds are numbered in the order in which they started
 * @param nullMutant whether the probes took the code path of {@code mutant} but changed no byte
 * @param lastTest the test that {@code outcome} is of: {@code test}, or the prerequisite that ended the execution
 * @param wroteFiles of a baseline execution, whether it may have left files for a later test
 * @param observation of an unmutated execution, unless it only repeats what is known
 * @param origin of a reused execution, which stands for all executions of its mutant and test
 */
public record Execution(
        @JsonProperty("id") int id,
        @JsonProperty("mutant") int mutant,
        @JsonProperty("nullMutant") boolean nullMutant,
        @JsonProperty("test") int test,
        @JsonProperty("lastTest") int lastTest,
        @JsonProperty("answer") TestOutcome outcome,
        @JsonProperty("usage") Usage usage,
        @JsonProperty("probes") Probes probes,
        @JsonProperty("applications") Applications applications,
        @JsonProperty("wroteFiles") boolean wroteFiles,
        @JsonProperty("observation") @Nullable Observation observation,
        @JsonProperty("violations") List<Violation> violations,
        @JsonProperty("origin") @Nullable Origin origin)
        implements Entry {

    /** The earlier run in which a reused execution happened, and its mutant's id there. */
    public record Origin(
            @JsonProperty("run") int run,
            @JsonProperty("mutant") int mutant) {}

    /** Which probes the execution reached. */
    public enum Probes {
        @JsonProperty("NONE")
        NONE,
        /** Only the header of classic DAMAt. */
        @JsonProperty("CLASSIC")
        CLASSIC,
        @JsonProperty("UNSTAMPED")
        UNSTAMPED,
        @JsonProperty("STAMPED")
        STAMPED
    }

    /**
     * The resources that an execution used, and the conditions that it ran in.
     *
     * @param cpuWaitMillis the part of {@code millis} in which it was runnable but had no processor
     * @param concurrency the maximum number of jobs that ran while it did, itself included
     * @param contended whether it was terminated for time or memory that other executions competed for
     * @param lastStartedId the highest id when it ended; executions with higher ids started after its end
     */
    public record Usage(
            @JsonProperty("at") long at,
            @JsonProperty("millis") long millis,
            @JsonProperty("cpuMillis") long cpuMillis,
            @JsonProperty("cpuWaitMillis") long cpuWaitMillis,
            @JsonProperty("peakBytes") long peakBytes,
            @JsonProperty("load") int concurrency,
            @JsonProperty("crowded") boolean contended,
            @JsonProperty("lastBegun") int lastStartedId) {}

    public boolean unmutated() {
        return mutant == Identity.UNMUTATED;
    }

    /** Whether no byte was to be changed: it is unmutated, or of a null mutant. */
    public boolean isControl() {
        return unmutated() || nullMutant;
    }

    public boolean applied() {
        return !nullMutant && applications.count() > 0;
    }

    public boolean passed() {
        return outcome.result() == TestOutcome.Result.PASSED;
    }

    public boolean skipped() {
        return outcome.result() == TestOutcome.Result.SKIPPED;
    }

    /** Whether the mutant was applied, and the test passed or was skipped. */
    public boolean survived() {
        return applied() && (passed() || skipped());
    }

    /** Whether the test failed with the mutant applied, or with a null mutant. */
    public boolean failedWithMutant() {
        return outcome.result().isFailure() && (applied() || nullMutant);
    }

    /** Whether it did not pass, for a reason that cannot be the mutant. */
    public boolean isInconclusive() {
        return !passed() && !survived() && !failedWithMutant();
    }

    public boolean hitSoftTimeout() {
        return outcome.cause() == TestOutcome.Cause.SOFT_TIMEOUT;
    }

    public boolean reachedAProbe() {
        return probes == Probes.STAMPED || probes == Probes.UNSTAMPED;
    }

    public Execution withObservation(@Nullable Observation other) {
        return new Execution(
                id,
                mutant,
                nullMutant,
                test,
                lastTest,
                outcome,
                usage,
                probes,
                applications,
                wroteFiles,
                other,
                violations,
                origin);
    }

    /** Returns a copy for a run after run number {@code run}, in which the mutant and the test have these indexes. */
    public Execution reusedAs(int newMutant, int newTest, int run) {
        Origin first = Objects.requireNonNullElse(origin, new Origin(run, mutant));
        return new Execution(
                id,
                newMutant,
                false,
                newTest,
                newTest,
                outcome,
                usage,
                probes,
                applications,
                false,
                null,
                violations,
                first);
    }
}
