/** What the commands share: the workspace and its flags, validated input, signals and exit statuses. */
@NullMarked
package org.damat.cli.common;

import org.jspecify.annotations.NullMarked;
