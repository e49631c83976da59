package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of a journal. Times are milliseconds since 1970. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "entry")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Started.class, name = "started"),
    @JsonSubTypes.Type(value = Entry.IsolationChanged.class, name = "placed"),
    @JsonSubTypes.Type(value = Entry.Built.class, name = "built"),
    @JsonSubTypes.Type(value = Execution.class, name = "executed"),
    @JsonSubTypes.Type(value = Entry.Dependencies.class, name = "dependencies"),
    @JsonSubTypes.Type(value = Entry.Resumed.class, name = "resumed"),
    @JsonSubTypes.Type(value = Entry.Memo.class, name = "memo"),
    @JsonSubTypes.Type(value = Entry.Imported.class, name = "imported"),
    @JsonSubTypes.Type(value = Entry.ImportEnded.class, name = "import-ended"),
    @JsonSubTypes.Type(value = Entry.Damaged.class, name = "damaged"),
    @JsonSubTypes.Type(value = Concluded.class, name = "concluded")
})
public sealed interface Entry
        permits Started,
                Entry.IsolationChanged,
                Entry.Built,
                Execution,
                Entry.Dependencies,
                Entry.Resumed,
                Entry.Memo,
                Entry.Imported,
                Entry.ImportEnded,
                Entry.Damaged,
                Concluded {
    /** What keeps executions apart. */
    enum Isolation {
        @JsonProperty("SANDBOX")
        SANDBOX,
        /** They run one at a time, and each finds what the one before has left. */
        @JsonProperty("NONE")
        NONE,
        /** They run in place, and the user has said that they do not affect each other. */
        @JsonProperty("DECLARED")
        DECLARED
    }

    /** Where executions happen from here on. With {@code restart}, all earlier executions are void. */
    record IsolationChanged(
            @JsonProperty("isolation") Isolation isolation,
            @JsonProperty("restart") boolean restart) implements Entry {
        public boolean sandboxed() {
            return isolation == Isolation.SANDBOX;
        }
    }

    /** The compile script ran for a mutant or null mutant, or for all of them, and exited with that status. */
    record Built(
            @JsonProperty("id") int id,
            @JsonProperty("mutant") int mutant,
            @JsonProperty("buildId") long buildId,
            @JsonProperty("millis") long millis,
            @JsonProperty("status") int status,
            @JsonProperty("logEnd") String logEnd)
            implements Entry {
        public boolean succeeded() {
            return status == 0;
        }
    }

    /**
     * The tests that read files of earlier tests. Earlier executions of the tests that get prerequisites are void.
     *
     * @param prerequisites maps a test to the tests that run before it in each execution, in that order
     * @param subsumedTests the prerequisites that mutants need not also run alone
     */
    record Dependencies(
            @JsonProperty("prerequisites") Map<Integer, List<Integer>> prerequisites,
            @JsonProperty("subsumedTests") BitSet subsumedTests)
            implements Entry {}

    /** A stopped run went on. */
    record Resumed(@JsonProperty("at") long at) implements Entry {}

    /** Numbers that another module keeps in the journal under a name. The engine gives them no meaning. */
    record Memo(
            @JsonProperty("name") String name,
            @JsonProperty("numbers") List<Integer> numbers) implements Entry {}

    /**
     * What another run found out about one mutant.
     *
     * @param testResults those that are final
     * @param open the numbers of the tests that have yet to judge it; all others do not apply it
     */
    record Imported(
            @JsonProperty("mutant") int mutant,
            @JsonProperty("trials") List<MutantTestResult> testResults,
            @JsonProperty("open") BitSet open,
            @JsonProperty("failedBuild") @Nullable Built failedBuild)
            implements Entry {}

    /**
     * All that other runs had found has been imported.
     *
     * @param unfinished the numbers, from 1, of the sources that were missing or had not finished
     * @param counts for each test, over all sources
     */
    record ImportEnded(
            @JsonProperty("sources") int sources,
            @JsonProperty("unfinished") List<Integer> unfinished,
            @JsonProperty("counts") List<Counts> counts)
            implements Entry {}

    /** What the reader gives in place of a line that it cannot trust. It is never written. */
    record Damaged(@JsonProperty("line") int line) implements Entry {}
}
