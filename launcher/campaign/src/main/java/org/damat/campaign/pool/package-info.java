/** Admits jobs and runs them, for run, resume, replay and fuzz. */
@NullMarked
package org.damat.campaign.pool;

import org.jspecify.annotations.NullMarked;
