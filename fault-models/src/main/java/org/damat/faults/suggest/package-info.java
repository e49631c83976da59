/** Fault-model rows that follow from what the fields of a layout mean. */
@NullMarked
package org.damat.faults.suggest;

import org.jspecify.annotations.NullMarked;
