/** One zip file with the reports of a run and all that they rest on. */
@NullMarked
package org.damat.reports.archive;

import org.jspecify.annotations.NullMarked;
