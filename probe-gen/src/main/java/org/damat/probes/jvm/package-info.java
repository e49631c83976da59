/** The probes for Java programs: one class, put together from the tables and the source of the Java runtime. */
@NullMarked
package org.damat.probes.jvm;

import org.jspecify.annotations.NullMarked;
