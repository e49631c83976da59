package org.damat.probes.record;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a probe counts about messages that it cannot treat as usual. They are in the order of the C runtime's constants. */
public enum Notice {
    /** A message matched none of its probe's layouts, or did not parse. */
    @JsonProperty("UNMATCHED")
    UNMATCHED,
    /** A message has a signature. */
    @JsonProperty("SIGNED")
    SIGNED,
    /** The end of a stream's next message could not be found, so the rest of that stream was passed on untouched. */
    @JsonProperty("STREAM_LOST")
    STREAM_LOST,
    /** Some bytes of a message had to be passed on before its end was there. Only version 0.2.0 counts these. */
    @JsonProperty("IN_PIECES")
    IN_PIECES,
    /** With no layout, a call that reads from a stream seemed to go on with the message of the call before. */
    @JsonProperty("READ_CONTINUED")
    READ_CONTINUED
}
