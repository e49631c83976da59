/** What the settings name: the tables, the files that are generated from them, and the sources. */
@NullMarked
package org.damat.workspace.inputs;

import org.jspecify.annotations.NullMarked;
