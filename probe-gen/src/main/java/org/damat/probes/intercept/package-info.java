/**
 * Probes that need no edit to the source: wrappers of the functions that messages pass through, for LD_PRELOAD or the
 * linker's --wrap.
 */
@NullMarked
package org.damat.probes.intercept;

import org.jspecify.annotations.NullMarked;
