/** Starts the commands of jobs, limits them, keeps their output, and leaves no process behind. */
@NullMarked
package org.damat.execution.process;

import org.jspecify.annotations.NullMarked;
