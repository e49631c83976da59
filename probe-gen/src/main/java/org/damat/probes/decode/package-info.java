/** Shows a message by the fields of its layout, using the parser of the Java runtime. */
@NullMarked
package org.damat.probes.decode;

import org.jspecify.annotations.NullMarked;
