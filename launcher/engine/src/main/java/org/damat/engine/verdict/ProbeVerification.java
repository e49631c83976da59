package org.damat.engine.verdict;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.damat.engine.journal.Execution;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.probes.record.Applications;

/**
 * Records the passes that stand in for a null mutant.
 *
 * <p>A pass shows that a probe is harmless only for the messages that it acted on: another message may lie in read-only
 * memory. So a pass serves the other mutants of its model only if it acted on every message, and in the same way.
 */
public final class ProbeVerification {
    private record CodePath(int test, int model, boolean actsThroughDelivery) {}

    private final FaultTable table;
    private final Set<CodePath> verified = new HashSet<>();
    private final Set<CodePath> partlyVerified = new HashSet<>();

    ProbeVerification(FaultTable table) {
        this.table = table;
    }

    void addPass(Execution pass) {
        Applications applications = pass.applications();
        if (applications.count() > 0 && applications.count() >= applications.calls()) {
            verified.add(getCodePath(pass.mutant(), pass.test()));
        } else if (pass.nullMutant()) {
            partlyVerified.add(getCodePath(pass.mutant(), pass.test()));
        }
    }

    void removeTests(BitSet tests) {
        Stream.of(verified, partlyVerified).forEach(paths -> paths.removeIf(path -> tests.get(path.test())));
    }

    boolean isVerified(int mutant, int test) {
        return verified.contains(getCodePath(mutant, test));
    }

    /** Whether a pass of {@code test} with the null mutant of {@code other} is expected to serve {@code mutant} too. */
    public boolean isExpectedToVerify(int other, int mutant, int test) {
        CodePath path = getCodePath(mutant, test);
        return other == mutant
                || (path.equals(getCodePath(other, test))
                        && !partlyVerified.contains(path)
                        && !verified.contains(path));
    }

    private CodePath getCodePath(int mutantId, int test) {
        Mutant mutant = table.mutants().get(mutantId);
        return new CodePath(
                test, table.modelOf(mutant), mutant.definition().faultClass().actsThroughDelivery());
    }
}
