/** The three ratios, and the gates that a run must pass. */
@NullMarked
package org.damat.reports.score;

import org.jspecify.annotations.NullMarked;
