/**
 * Puts probe calls into the user's source and takes them out again. All that is put in is tagged, so nothing else has
 * to be remembered.
 */
@NullMarked
package org.damat.probes.markers;

import org.jspecify.annotations.NullMarked;
