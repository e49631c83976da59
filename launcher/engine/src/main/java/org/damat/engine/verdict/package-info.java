/** Derives verdicts from the entries of a journal. {@link org.damat.engine.verdict.VerdictRules} holds the rules. */
@NullMarked
package org.damat.engine.verdict;

import org.jspecify.annotations.NullMarked;
