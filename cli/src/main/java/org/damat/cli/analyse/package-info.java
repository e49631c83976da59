/**
 * The commands that run tests, or read what came of that. Each calls the stages in order and chooses the exit status.
 */
@NullMarked
package org.damat.cli.analyse;

import org.jspecify.annotations.NullMarked;
