/** The fields of a message in wire order, lowered to what a probe runtime interprets. */
@NullMarked
package org.damat.faults.layout;

import org.jspecify.annotations.NullMarked;
