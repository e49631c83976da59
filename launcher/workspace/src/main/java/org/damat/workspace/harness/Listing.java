package org.damat.workspace.harness;

import static java.util.stream.Collectors.toCollection;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.damat.workspace.inputs.TestListReader;

/** The tests of a harness, each under a name of its own that a row of tests.csv can hold. */
public final class Listing {
    private final Map<String, HarnessTest> tests = new LinkedHashMap<>();
    private final Function<String, Optional<HarnessTest>> otherNames;

    public Listing(List<HarnessTest> found) {
        this(found, _ -> Optional.empty());
    }

    /** {@code otherNames} finds what is not listed, but may be in a list that was made earlier. */
    Listing(List<HarnessTest> found, Function<String, Optional<HarnessTest>> otherNames) {
        this.otherNames = otherNames;
        Set<String> taken = found.stream().map(test -> asCell(test.name())).collect(toCollection(HashSet::new));
        Map<String, Integer> lastNumbers = new HashMap<>();
        for (HarnessTest test : found) {
            String first = asCell(test.name());
            String name = first;
            if (tests.containsKey(first)) {
                do {
                    name = first + " #" + (lastNumbers.merge(first, 1, Integer::sum) + 1);
                } while (!taken.add(name));
            }
            List<String> tags = test.tags().stream()
                    .map(Listing::asTag)
                    .filter(tag -> !tag.isEmpty())
                    .distinct()
                    .toList();
            tests.put(name, new HarnessTest(name, tags, test.sharing(), test.commands()));
        }
    }

    private static String asCell(String name) {
        String oneLine = name.replaceAll("[\\p{Cntrl}\\ufffd]", " ").replaceAll("^\\h+|\\h+$", "");
        return StringUtils.abbreviate(
                StringUtils.defaultIfEmpty(oneLine, "unnamed"), TestListReader.MAX_NAME_LENGTH - 10);
    }

    private static String asTag(String tag) {
        return tag.strip().replaceAll("[\\s,;|]+", "_");
    }

    public List<HarnessTest> tests() {
        return List.copyOf(tests.values());
    }

    public Optional<HarnessTest> find(String name) {
        return Optional.ofNullable(tests.get(name)).or(() -> otherNames.apply(name));
    }
}
