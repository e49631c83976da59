/** The journal: all that a run stores, one JSON entry a line, only ever appended to. */
@NullMarked
package org.damat.engine.journal;

import org.jspecify.annotations.NullMarked;
