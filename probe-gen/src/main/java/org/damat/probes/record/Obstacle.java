package org.damat.probes.record;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Why an intercepting wrapper did not carry out a fault that was due. The order is that of the C runtime's constants. */
public enum Obstacle {
    /** The fault would have changed bytes that an earlier call had already passed on. */
    @JsonProperty("SPLIT_MESSAGE")
    SPLIT_MESSAGE,
    /** The fault changes the size or number of messages, and the call cannot deliver that. */
    @JsonProperty("FIXED_SIZE")
    FIXED_SIZE,
    /** A message of the model came after bytes that do not parse. */
    @JsonProperty("UNFRAMED")
    UNFRAMED,
    /** Without a layout, a read seemed to continue the message of an earlier one. */
    @JsonProperty("CONTINUED_READ")
    CONTINUED_READ,
    /** Bytes passed by a way that shows no whole message, such as sendfile. */
    @JsonProperty("BYPASSED")
    BYPASSED,
    /** The function took the message, and then failed for a further copy. */
    @JsonProperty("COPY_REJECTED")
    COPY_REJECTED,
    /** The fault repeats or skips a call whose function does not receive a new message each time. */
    @JsonProperty("NOT_A_SOURCE")
    NOT_A_SOURCE,
    /** The change lay in the part of a datagram that the program did not read. */
    @JsonProperty("UNREAD")
    UNREAD,
    /** The program got part of the mutation and not the rest. */
    @JsonProperty("DISTORTED")
    DISTORTED
}
