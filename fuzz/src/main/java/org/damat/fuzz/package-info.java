/** The fuzzer: it draws plans, tries them, and shrinks and saves those that the program does not survive. */
@NullMarked
package org.damat.fuzz;

import org.jspecify.annotations.NullMarked;
