/** Reads tables as people save them: separators, comments, headers and numbers. */
@NullMarked
package org.damat.faults.table;

import org.jspecify.annotations.NullMarked;
