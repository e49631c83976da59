/** What damat brings with it to start a workspace from, and what it needs of the machine. */
@NullMarked
package org.damat.cli.setup;

import org.jspecify.annotations.NullMarked;
