/** The commands that get a workspace and a program ready. None of them runs a test. */
@NullMarked
package org.damat.cli.prepare;

import org.jspecify.annotations.NullMarked;
