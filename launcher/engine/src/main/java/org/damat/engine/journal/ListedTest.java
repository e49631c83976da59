package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** A test as the run's list had it. {@code nominalMillis} is 0 where the list gave no time. */
public record ListedTest(
        @JsonProperty("name") String name,
        @JsonProperty("nominalMillis") long nominalMillis,
        @JsonProperty("tags") List<String> tags) {}
