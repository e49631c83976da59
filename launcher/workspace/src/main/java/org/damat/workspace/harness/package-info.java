/** Asks the user's test harness which tests it has, and writes the shell commands that run exactly one of them. */
@NullMarked
package org.damat.workspace.harness;

import org.jspecify.annotations.NullMarked;
