/** The English for the facts of a run. No other module turns a verdict or an answer into words. */
@NullMarked
package org.damat.reports.wording;

import org.jspecify.annotations.NullMarked;
