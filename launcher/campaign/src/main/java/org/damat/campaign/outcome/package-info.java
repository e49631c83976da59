/** Classifies what a test left as one outcome. */
@NullMarked
package org.damat.campaign.outcome;

import org.jspecify.annotations.NullMarked;
