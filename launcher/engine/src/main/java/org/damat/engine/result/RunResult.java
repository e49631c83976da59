package org.damat.engine.result;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Started;
import org.damat.engine.journal.Status;
import org.damat.faults.model.Definition;
import org.damat.faults.model.FaultTable;
import org.damat.probes.record.Identity;

/**
 * One run in full: all that reports are made from. Nothing in it changes.
 *
 * @param verdicts by mutant id
 * @param chosen the ids of the mutants that the run was to judge
 */
public record RunResult(
        RunDirectory directory,
        Started started,
        FaultTable table,
        Suite suite,
        List<Verdict> verdicts,
        BitSet chosen,
        Events events,
        RunSummary summary) {
    /**
     * What happened to the run as a whole.
     *
     * @param lastBuild the build that all mutants share if that failed, or else the last one
     * @param damagedLines the lines of the journal whose work has not been done again
     */
    public record Events(
            Entry.IsolationChanged isolation,
            Optional<Entry.Built> lastBuild,
            Optional<Entry.Dependencies> dependencies,
            boolean needsDependencyAnalysis,
            Optional<Entry.ImportEnded> imported,
            List<Integer> damagedLines) {}

    public static RunResult of(
            RunDirectory directory,
            Started started,
            FaultTable table,
            Suite suite,
            List<Verdict> verdicts,
            BitSet chosen,
            Events events) {
        Map<String, Status> statuses = new LinkedHashMap<>();
        Map<String, String> killers = new LinkedHashMap<>();
        for (Verdict verdict : verdicts) {
            String key = verdict.mutant().key();
            statuses.put(key, verdict.status());
            verdict.kill()
                    .ifPresent(kill ->
                            killers.put(key, suite.tests().get(kill.test()).name()));
        }
        // Until the baseline is complete, coverage is unknown.
        boolean known = suite.hasPassed();
        Concluded conclusion = new Concluded(
                started.at(),
                started.rules().seed(),
                started.scope(),
                known ? table.models().size() : 0,
                known ? suite.byModel().size() : 0,
                statuses,
                killers,
                Tally.ofVerdicts(verdicts).likelyKilled(),
                Map.of());
        return new RunResult(
                directory,
                started,
                table,
                suite,
                List.copyOf(verdicts),
                (BitSet) chosen.clone(),
                events,
                RunSummary.of(directory.number(), conclusion));
    }

    public Started.Rules rules() {
        return started.rules();
    }

    public TestResult test(int number) {
        return suite.tests().get(number);
    }

    public String testName(int test) {
        return test(test).name();
    }

    public Path log(Execution execution) {
        Execution.Origin origin = execution.origin();
        String test = testName(execution.test());
        return origin == null
                ? directory.log(execution.id(), execution.mutant(), test)
                : directory.sibling(origin.run()).log(execution.id(), origin.mutant(), test);
    }

    public Map<String, Verdict> byKey() {
        return verdicts.stream().collect(toMap(verdict -> verdict.mutant().key(), verdict -> verdict));
    }

    public List<Verdict> chosenVerdicts() {
        return chosen.stream().mapToObj(verdicts::get).toList();
    }

    /** The verdicts counted in groups, in the order in which the groups first appear. */
    public Map<String, Tally> tallies(Function<Definition, String> group) {
        return verdicts.stream()
                .collect(groupingBy(
                        verdict -> group.apply(verdict.mutant().definition()),
                        LinkedHashMap::new,
                        Collectors.collectingAndThen(Collectors.toList(), Tally::ofVerdicts)));
    }

    /** Whether the unmutated program does not build, fails a test or reaches no probe. */
    public boolean isUnusable() {
        // A damaged line may have been the only one to show that a test passes, or reaches a probe.
        return (suite.hasFailed() && events.damagedLines().isEmpty())
                || events.lastBuild()
                        .filter(build -> build.mutant() == Identity.UNMUTATED && !build.succeeded())
                        .isPresent();
    }

    /** How many of the chosen mutants have no verdict yet. */
    public int undecided() {
        return (int) chosen.stream()
                .filter(id -> verdicts.get(id).status() == Status.PENDING)
                .count();
    }

    /** Whether it did all that it was asked to, be that only the baseline, or some of the tests or mutants. */
    public boolean isFinished() {
        return suite.hasPassed() && undecided() == 0 && !(chosen.isEmpty() && events.needsDependencyAnalysis());
    }

    public boolean isComplete() {
        return isFinished() && summary.tally().count(Status.ERROR) == 0;
    }
}
