/** Imports telemetry and commands from XTCE 1.1 and 1.2. */
@NullMarked
package org.damat.importers.xtce;

import org.jspecify.annotations.NullMarked;
