/** Reads an XML file into elements that know their lines. */
@NullMarked
package org.damat.importers.xml;

import org.jspecify.annotations.NullMarked;
