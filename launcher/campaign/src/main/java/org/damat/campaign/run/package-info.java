/** Takes a run to its end: chooses where jobs happen, and keeps the pool supplied from the planner. */
@NullMarked
package org.damat.campaign.run;

import org.jspecify.annotations.NullMarked;
