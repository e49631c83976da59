package org.damat.properties;

import java.util.List;

/** A file of machines, validated. */
public record StateMachines(List<StateMachine> machines, List<Relation> relations) {}
