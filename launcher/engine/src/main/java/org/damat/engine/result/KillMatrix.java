package org.damat.engine.result;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.engine.journal.MutantTestResult;

/** What each test is worth, from a run in which every test met every mutant that it applies. */
public record KillMatrix(List<Contribution> tests) {
    /**
     * One test's part.
     *
     * @param uniqueKills the ids of the mutants that no other test kills
     * @param needed whether it is in a small set of tests that kills as much as all do
     */
    public record Contribution(String name, int applied, int kills, List<Integer> uniqueKills, boolean needed) {}

    public static KillMatrix of(RunResult results) {
        int count = results.suite().tests().size();
        List<BitSet> kills = Stream.generate(BitSet::new).limit(count).toList();
        int[] applied = new int[count];
        int[] killers = new int[results.verdicts().size()];
        for (Verdict verdict : results.verdicts()) {
            verdict.testResults(MutantTestResult.State.SURVIVED).forEach(testResult -> applied[testResult.test()]++);
            verdict.testResults(MutantTestResult.State.KILLED).forEach(testResult -> {
                applied[testResult.test()]++;
                kills.get(testResult.test()).set(verdict.mutant().id());
                killers[verdict.mutant().id()]++;
            });
        }
        Set<Integer> needed = smallCover(kills);
        return new KillMatrix(IntStream.range(0, count)
                .mapToObj(test -> new Contribution(
                        results.testName(test),
                        applied[test],
                        kills.get(test).cardinality(),
                        kills.get(test).stream()
                                .filter(mutant -> killers[mutant] == 1)
                                .boxed()
                                .toList(),
                        needed.contains(test)))
                .toList());
    }

    /** Takes the test that adds most until none adds any, then drops those that later ones made needless. */
    static Set<Integer> smallCover(List<BitSet> kills) {
        List<BitSet> unclaimed = kills.stream().map(set -> (BitSet) set.clone()).toList();
        Set<Integer> chosen = new LinkedHashSet<>();
        while (unclaimed.stream().anyMatch(set -> !set.isEmpty())) {
            BitSet best = Collections.max(unclaimed, Comparator.comparingInt(BitSet::cardinality));
            chosen.add(unclaimed.indexOf(best));
            BitSet claimed = (BitSet) best.clone();
            unclaimed.forEach(set -> set.andNot(claimed));
        }
        for (int test : List.copyOf(chosen)) {
            BitSet own = (BitSet) kills.get(test).clone();
            chosen.stream().filter(other -> other != test).forEach(other -> own.andNot(kills.get(other)));
            if (own.isEmpty()) {
                chosen.remove(test);
            }
        }
        return chosen;
    }

    public List<String> names(Predicate<Contribution> which) {
        return tests.stream().filter(which).map(Contribution::name).toList();
    }
}
