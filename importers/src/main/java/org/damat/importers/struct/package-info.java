/** Imports C structs, from the debug information that the user's compiler writes for them. */
@NullMarked
package org.damat.importers.struct;

import org.jspecify.annotations.NullMarked;
