package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * A property of the state machines that an execution's trace broke.
 *
 * @param what the step that broke it, in words
 * @param trace the last steps up to that one
 */
public record Violation(
        @JsonProperty("property") String property,
        @JsonProperty("what") String what,
        @JsonProperty("trace") List<String> trace) {}
