/**
 * Lists and runs JUnit cases. These classes run in the JVM of the user's tests, with the user's version of JUnit. So they use no
 * other library, only old parts of JUnit's interface, and no nested class, since they are copied there by name.
 */
@NullMarked
package org.damat.workspace.junit;

import org.jspecify.annotations.NullMarked;
