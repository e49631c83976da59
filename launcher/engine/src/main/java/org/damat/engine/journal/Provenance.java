package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run tested, and with what, for those who review its results. No verdict depends on it.
 *
 * @param version damat's
 * @param commit null if the workspace is in no git repository, or git did not answer
 * @param tables the SHA-256 of each table's file, by its path from the workspace, or by its name if it lies outside
 * @param testRequirements by the name of a test, the requirements that the list of tests gives it
 * @param sources digests of the source code that {@code commit} does not identify, by which shards are compared
 */
public record Provenance(
        @JsonProperty("version") String version,
        @JsonProperty("commit") @Nullable Commit commit,
        @JsonProperty("compilers") List<Compiler> compilers,
        @JsonProperty("tables") Map<String, String> tables,
        @JsonProperty("testRequirements") Map<String, List<String>> testRequirements,
        @JsonProperty("sources") Map<String, String> sources) {

    /** The git commit, and how many files differed from it when the run started. damat's own files do not count. */
    public record Commit(
            @JsonProperty("id") String id,
            @JsonProperty("changedFiles") int changedFiles,
            @JsonProperty("untrackedFiles") int untrackedFiles) {}

    /** The first line that a compiler prints about its version, and why damat asked this compiler. */
    public record Compiler(
            @JsonProperty("version") String version,
            @JsonProperty("source") Source source) {}

    /** What names a compiler. */
    public enum Source {
        @JsonProperty("CC_VARIABLE")
        CC_VARIABLE,
        @JsonProperty("COMPILE_SCRIPT")
        COMPILE_SCRIPT,
        /** Nothing names one, so this is the machine's default. */
        @JsonProperty("DEFAULT")
        DEFAULT
    }
}
