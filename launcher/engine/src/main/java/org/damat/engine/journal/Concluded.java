package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;

/**
 * The last entry of a run that ended in order. But for the inputs, it repeats what follows from the others, so that
 * the history of a workspace costs one line a run to read.
 *
 * @param at when the run started
 * @param statuses by mutant key
 * @param killers by mutant key, the name of the test that killed it
 * @param likelyKilled how many of the pending mutants have failed a test, and await their repeats
 * @param inputs by test name, the digest of its declared inputs, where they stayed the same throughout the run
 */
public record Concluded(
        @JsonProperty("at") long at,
        @JsonProperty("seed") long seed,
        @JsonProperty("scope") Started.Scope scope,
        @JsonProperty("models") int models,
        @JsonProperty("coveredModels") int coveredModels,
        @JsonProperty("statuses") Map<String, Status> statuses,
        @JsonProperty("killers") Map<String, String> killers,
        @JsonProperty("likelyKilled") int likelyKilled,
        @JsonProperty("inputs") Map<String, String> inputs)
        implements Entry {
    public Concluded withInputs(Map<String, String> digests) {
        return new Concluded(at, seed, scope, models, coveredModels, statuses, killers, likelyKilled, digests);
    }
}
