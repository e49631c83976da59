package org.damat.probes.record;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Why the calls of a program reached no intercepting probe. */
public enum UnprobedReason {
    /** It made a call that a row matches, but it is a system tool or not the row's Program. */
    @JsonProperty("EXCLUDED")
    EXCLUDED,
    /** It was started without LD_PRELOAD, or removes that variable. */
    @JsonProperty("NOT_PRELOADED")
    NOT_PRELOADED
}
