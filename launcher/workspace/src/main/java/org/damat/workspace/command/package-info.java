/** Commands as data, and the short ones whose output damat reads, such as the settings file or a list of tests. */
@NullMarked
package org.damat.workspace.command;

import org.jspecify.annotations.NullMarked;
