package org.damat.workspace.harness;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Works out which other tests and fixtures must run with a CTest test, and in which order. */
final class CTestOrder {
    private final Map<String, List<CTestEntry>> byName;
    private final Map<String, List<CTestEntry>> setups = new HashMap<>();
    private final Map<String, List<CTestEntry>> cleanups = new HashMap<>();
    private final Set<String> requiredFixtures = new HashSet<>();

    CTestOrder(List<CTestEntry> entries) {
        this.byName = entries.stream().collect(groupingBy(CTestEntry::name));
        for (CTestEntry entry : entries) {
            entry.values("FIXTURES_SETUP")
                    .forEach(name ->
                            setups.computeIfAbsent(name, _ -> new ArrayList<>()).add(entry));
            entry.values("FIXTURES_CLEANUP")
                    .forEach(name -> cleanups.computeIfAbsent(name, _ -> new ArrayList<>())
                            .add(entry));
            requiredFixtures.addAll(entry.values("FIXTURES_REQUIRED"));
        }
    }

    /** A setup that no test requires would never run otherwise, so it counts as a test. */
    boolean isFixture(CTestEntry entry) {
        return isCleanup(entry) || entry.values("FIXTURES_SETUP").stream().anyMatch(requiredFixtures::contains);
    }

    private static boolean isCleanup(CTestEntry entry) {
        return !entry.values("FIXTURES_CLEANUP").isEmpty();
    }

    List<CTestEntry> stepsFor(List<CTestEntry> wanted) {
        Map<Integer, CTestEntry> members = new TreeMap<>();
        for (Deque<CTestEntry> open = new ArrayDeque<>(wanted); !open.isEmpty(); ) {
            CTestEntry entry = open.pop();
            if (members.putIfAbsent(entry.number(), entry) == null) {
                open.addAll(named(entry, "FIXTURES_REQUIRED", setups));
                open.addAll(named(entry, "FIXTURES_REQUIRED", cleanups));
                // CTest makes a cleanup depend on every test that uses its fixture. That gives only an order.
                open.addAll(isCleanup(entry) ? List.of() : named(entry, "DEPENDS", byName));
            }
        }
        List<CTestEntry> steps = new ArrayList<>();
        List<CTestEntry> starts = members.values().stream()
                .sorted(Comparator.comparing(CTestOrder::isCleanup))
                .toList();
        starts.forEach(entry -> addAfterItsPredecessors(entry, members, steps));
        return steps;
    }

    private void addAfterItsPredecessors(CTestEntry entry, Map<Integer, CTestEntry> left, List<CTestEntry> steps) {
        if (left.remove(entry.number()) != null) {
            named(entry, "FIXTURES_REQUIRED", setups).forEach(setup -> addAfterItsPredecessors(setup, left, steps));
            named(entry, "DEPENDS", byName).forEach(earlier -> addAfterItsPredecessors(earlier, left, steps));
            steps.add(entry);
        }
    }

    private static List<CTestEntry> named(CTestEntry entry, String property, Map<String, List<CTestEntry>> index) {
        return entry.values(property).stream()
                .flatMap(name -> index.getOrDefault(name, List.of()).stream())
                .toList();
    }
}
