/** The entry point: the tree of commands, its manual pages, and what is said when one fails. */
@NullMarked
package org.damat.cli;

import org.jspecify.annotations.NullMarked;
