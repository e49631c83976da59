/**
 * The probe runtime for Java programs. It mirrors the C runtime, file by file. Its source is copied into the generated
 * class, so it keeps to Java 11 and imports nothing but the JDK.
 */
@NullMarked
package org.damat.probes.jvm.runtime;

import org.jspecify.annotations.NullMarked;
