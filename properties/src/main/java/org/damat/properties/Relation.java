package org.damat.properties;

/** Two states, of two machines, that go together and have one output. */
public record Relation(String machine, String state, String otherMachine, String otherState, String output) {}
