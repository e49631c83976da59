package org.damat.importers.model;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.table.Row;

/** Turns names into C identifiers, and gives out each only once. */
final class UniqueNames {
    private static final int LONGEST = 180;

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();

    static String identifier(String name) {
        String word = StringUtils.left(name.strip(), LONGEST).replaceAll("\\W", "_");
        // A table reads NA as an empty cell.
        return word.isEmpty() || Character.isDigit(word.charAt(0)) || Row.isUnused(word) ? "_" + word : word;
    }

    String take(String name) {
        return takeAsItIs(identifier(name));
    }

    /** The dots of a path stay. */
    String takePath(String path) {
        String names =
                Stream.of(path.split("\\.", -1)).map(UniqueNames::identifier).collect(joining("."));
        return takeAsItIs(names.length() > LONGEST ? identifier(StringUtils.right(names, LONGEST)) : names);
    }

    private String takeAsItIs(String first) {
        String name = first;
        while (!taken.add(name)) {
            name = first + "_" + (lastNumbers.merge(first, 1, Integer::sum) + 1);
        }
        return name;
    }
}
