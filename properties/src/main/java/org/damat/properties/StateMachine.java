package org.damat.properties;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One machine. All is in the order of the file.
 *
 * @param key how the file and the properties call it, such as FSM1
 * @param name its other name; the key if it has none
 * @param transitions by state and input, the next state
 */
public record StateMachine(
        String key,
        String name,
        Set<String> states,
        Map<String, Map<String, String>> transitions,
        Map<String, String> outputs) {
    Map<String, String> from(String state) {
        return transitions.getOrDefault(state, Map.of());
    }

    Set<String> inputs() {
        return transitions.values().stream()
                .flatMap(own -> own.keySet().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
