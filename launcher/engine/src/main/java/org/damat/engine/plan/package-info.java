/** Decides which job starts next, and whether it fits on the machine. */
@NullMarked
package org.damat.engine.plan;

import org.jspecify.annotations.NullMarked;
