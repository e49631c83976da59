/** Reads conditions and lists of values, as the columns When, If, Match and Valid have them. */
@NullMarked
package org.damat.faults.condition;

import org.jspecify.annotations.NullMarked;
