package org.damat.workspace.inputs;

import java.util.List;

/** A test, and the milliseconds that it usually takes; 0 where the list gives none. */
public record TestCase(String name, long nominalMillis, List<String> tags) {}
