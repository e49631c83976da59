package org.damat.faults.layout;

import java.util.Locale;

/** The Role column: what a field is for, where its type does not tell. */
public enum Role {
    DATA,
    COUNTER,
    PADDING,
    CONSTANT,
    /** A message in which it is present is left alone, since no probe can sign it again. */
    SIGNATURE,
    /** A length whose range is sent without the zeros at its end. */
    ZEROS_CUT;

    public String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
