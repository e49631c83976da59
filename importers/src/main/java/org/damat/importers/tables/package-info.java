/** Chooses the importer for a file, and turns what it reads into layouts.csv and fault_model.csv. */
@NullMarked
package org.damat.importers.tables;

import org.jspecify.annotations.NullMarked;
