/** Imports MAVLink's message definitions. */
@NullMarked
package org.damat.importers.mavlink;

import org.jspecify.annotations.NullMarked;
