/** What a run came to, as data that never changes: the input of every report. */
@NullMarked
package org.damat.engine.result;

import org.jspecify.annotations.NullMarked;
