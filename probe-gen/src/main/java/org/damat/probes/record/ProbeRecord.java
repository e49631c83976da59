package org.damat.probes.record;

import org.jspecify.annotations.Nullable;

/**
 * What the probes of one execution reported, whatever carried it.
 *
 * @param stamped whether a probe had the expected identity
 * @param unstamped whether a probe had the expected table and mutant, and no build id
 * @param otherIdentity the identity of a probe that was not expected
 * @param diedInProbe whether a process ended while a probe was touching its message. A thread that another death
 *     stops at just that instruction looks the same, so it means nothing in an execution that passed or timed out
 */
public record ProbeRecord(
        boolean stamped,
        boolean unstamped,
        @Nullable Identity otherIdentity,
        Applications applications,
        @Nullable Observation observation,
        boolean diedInProbe) {

    public static final ProbeRecord NONE = new ProbeRecord(false, false, null, Applications.NONE, null, false);

    public boolean reachedAProbe() {
        return stamped || unstamped || otherIdentity != null;
    }

    /** With what came by another way, as when a test drives firmware from a host that has probes too. */
    public ProbeRecord and(ProbeRecord other) {
        if (!other.reachedAProbe()) {
            return this;
        }
        return new ProbeRecord(
                stamped || other.stamped,
                unstamped || other.unstamped,
                otherIdentity != null ? otherIdentity : other.otherIdentity,
                applications.and(other.applications),
                observation == null || other.observation == null ? null : observation.and(other.observation),
                diedInProbe || other.diedInProbe);
    }
}
