/** Reads the cells of a fault-model table into models and mutants, or says what is wrong with them. */
@NullMarked
package org.damat.faults.read;

import org.jspecify.annotations.NullMarked;
