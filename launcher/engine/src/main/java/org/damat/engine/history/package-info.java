/** Reads stored runs, of this journal format and of earlier ones. */
@NullMarked
package org.damat.engine.history;

import org.jspecify.annotations.NullMarked;
