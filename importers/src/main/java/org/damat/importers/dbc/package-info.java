/** Imports CAN databases (DBC). */
@NullMarked
package org.damat.importers.dbc;

import org.jspecify.annotations.NullMarked;
