/** Puts the user's text, counts and lists of names into sentences. */
@NullMarked
package org.damat.faults.wording;

import org.jspecify.annotations.NullMarked;
