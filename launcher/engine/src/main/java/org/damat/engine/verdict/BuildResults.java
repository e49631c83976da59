package org.damat.engine.verdict;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.damat.engine.journal.Entry;
import org.jspecify.annotations.Nullable;

/** The last build of a run, and the builds that failed. */
public final class BuildResults {
    private final int mutantCount;
    private final Map<Integer, Entry.Built> failuresByMutant = new HashMap<>();
    private Optional<Entry.Built> last = Optional.empty();

    BuildResults(int mutantCount) {
        this.mutantCount = mutantCount;
    }

    /** Returns the mutant that {@code build} is for. The failed build of a null mutant counts as its mutant's. */
    int add(Entry.Built build) {
        int mutant = build.mutant() < mutantCount ? build.mutant() : build.mutant() - mutantCount;
        last = Optional.of(build);
        if (!build.succeeded()) {
            failuresByMutant.put(mutant, build);
        }
        return mutant;
    }

    void setFailure(int mutant, Entry.@Nullable Built build) {
        failuresByMutant.compute(mutant, (_, _) -> build);
    }

    void clearFailures() {
        failuresByMutant.clear();
    }

    public Optional<Entry.Built> getLast() {
        return last;
    }

    public Optional<Entry.Built> findFailure(int mutant) {
        return Optional.ofNullable(failuresByMutant.get(mutant));
    }
}
