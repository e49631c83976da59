/** The settings: how each is declared, and which values are in force. */
@NullMarked
package org.damat.workspace.settings;

import org.jspecify.annotations.NullMarked;
