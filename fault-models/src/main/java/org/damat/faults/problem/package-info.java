/** What is wrong with the user's input: where it is, what was found, and what to do. */
@NullMarked
package org.damat.faults.problem;

import org.jspecify.annotations.NullMarked;
