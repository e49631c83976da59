/** The user's folder: where everything is in it, and the right to write there. */
@NullMarked
package org.damat.workspace.files;

import org.jspecify.annotations.NullMarked;
