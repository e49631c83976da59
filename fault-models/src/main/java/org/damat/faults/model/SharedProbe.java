package org.damat.faults.model;

import java.util.List;

/**
 * One probe for several models, which finds a message's model by the Match fields of their layouts.
 *
 * @param models their numbers
 */
public record SharedProbe(String name, List<Integer> models) {}
