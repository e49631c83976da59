package org.damat.engine.journal;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What became of a mutant. */
public enum Status {
    @JsonProperty("KILLED")
    KILLED,
    @JsonProperty("LIVE")
    LIVE,
    @JsonProperty("NOT_APPLIED")
    NOT_APPLIED,
    @JsonProperty("NOT_COVERED")
    NOT_COVERED,
    @JsonProperty("INVALID")
    INVALID,
    @JsonProperty("WAIVED")
    WAIVED,
    @JsonProperty("ERROR")
    ERROR,
    @JsonProperty("PENDING")
    PENDING;

    public boolean applied() {
        return this == KILLED || this == LIVE;
    }

    /** Whether a better test could kill it. */
    public boolean isMissed() {
        return this == LIVE || this == NOT_APPLIED || this == NOT_COVERED;
    }

    public boolean covered() {
        return applied() || this == NOT_APPLIED;
    }
}
