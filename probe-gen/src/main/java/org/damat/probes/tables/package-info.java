/** The mutants as the rows that every runtime interprets. */
@NullMarked
package org.damat.probes.tables;

import org.jspecify.annotations.NullMarked;
