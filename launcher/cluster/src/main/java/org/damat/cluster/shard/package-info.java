/** A run in parts: each shard has a journal of its own, and merging puts what they found into one. */
@NullMarked
package org.damat.cluster.shard;

import org.jspecify.annotations.NullMarked;
