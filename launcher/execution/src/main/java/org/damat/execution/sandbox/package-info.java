/** Private views of the user's folders, through bubblewrap, so that unchanged scripts can run side by side. */
@NullMarked
package org.damat.execution.sandbox;

import org.jspecify.annotations.NullMarked;
