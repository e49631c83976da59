/** What the generated source of the probes has in common, whatever its language. */
@NullMarked
package org.damat.probes.source;

import org.jspecify.annotations.NullMarked;
