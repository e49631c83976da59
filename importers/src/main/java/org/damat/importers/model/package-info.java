/** What an importer makes of a definition: messages as rows of the layouts table, and the list of what was left out. */
@NullMarked
package org.damat.importers.model;

import org.jspecify.annotations.NullMarked;
