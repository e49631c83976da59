/** Finds the harness and the build of the user's project, writes a workspace for them, and keeps its list of tests up to date. */
@NullMarked
package org.damat.workspace.discover;

import org.jspecify.annotations.NullMarked;
