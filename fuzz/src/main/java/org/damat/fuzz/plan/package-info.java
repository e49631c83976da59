/** What the fuzzer does to the messages of one execution. A plan depends only on the seed and its number. */
@NullMarked
package org.damat.fuzz.plan;

import org.jspecify.annotations.NullMarked;
