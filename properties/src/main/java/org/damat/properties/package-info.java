/** Communicating state machines: the properties that follow from them, and the check of a trace against those. */
@NullMarked
package org.damat.properties;

import org.jspecify.annotations.NullMarked;
