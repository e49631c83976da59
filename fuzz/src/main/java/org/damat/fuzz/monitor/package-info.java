/** Tells whether the program survived one execution and, if not, why. */
@NullMarked
package org.damat.fuzz.monitor;

import org.jspecify.annotations.NullMarked;
