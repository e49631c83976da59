/** Starts or resumes a run: its options, what must not change under it, and what it takes from earlier runs. */
@NullMarked
package org.damat.campaign.open;

import org.jspecify.annotations.NullMarked;
