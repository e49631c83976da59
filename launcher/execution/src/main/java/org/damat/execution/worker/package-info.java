/** Carries out one job: calls the user's script on a worker, in place or in a sandbox, and returns what it left. */
@NullMarked
package org.damat.execution.worker;

import org.jspecify.annotations.NullMarked;
