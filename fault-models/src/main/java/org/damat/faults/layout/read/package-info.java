/** Reads the layouts table, and refuses a layout that cannot be parsed in exactly one way. */
@NullMarked
package org.damat.faults.layout.read;

import org.jspecify.annotations.NullMarked;
