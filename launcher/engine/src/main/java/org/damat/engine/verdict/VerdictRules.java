package org.damat.engine.verdict;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.MutantTestResult.State;
import org.damat.engine.journal.Status;
import org.damat.engine.journal.TestOutcome;
import org.damat.engine.result.Reliability;

/** The rules that give a mutant its status. They are pure functions of the evidence. */
final class VerdictRules {
    /** A mutant that applies in half of all executions is missed by this many once in a million times. */
    private static final int MAX_UNAPPLIED_COUNT = 20;

    private static final int MAX_EXECUTION_COUNT = 200;

    private VerdictRules() {}

    /**
     * Returns the status of a mutant whose results with the tests have {@code states}.
     *
     * @param isIncomplete whether some test has yet to be run, or to be ruled out
     */
    static Status getStatus(
            Set<State> states, boolean isIncomplete, boolean needsAllTests, boolean buildFailed, boolean isCovered) {
        boolean isPending = isIncomplete || states.stream().anyMatch(state -> !state.isFinal());
        if (states.contains(State.KILLED) && !(isPending && needsAllTests)) {
            return Status.KILLED;
        }
        if (buildFailed || states.contains(State.WRONG_BINARY)) {
            return Status.ERROR;
        }
        if (isPending) {
            return Status.PENDING;
        }
        if (states.stream().anyMatch(State::isError)) {
            return Status.ERROR;
        }
        if (states.contains(State.SURVIVED) && !states.contains(State.OBSTRUCTED)) {
            return Status.LIVE;
        }
        return isCovered ? Status.NOT_APPLIED : Status.NOT_COVERED;
    }

    /** Evaluates one mutant with one test. A failure counts only if the test passes with the null mutant. */
    static Evaluation evaluate(Evidence evidence) {
        Evaluation mutated = evaluate(evidence.executions(), evidence);
        boolean hasFailed = mutated.executions().stream()
                .anyMatch(run -> run.outcome().result().isFailure());
        List<Execution> nullExecutions = evidence.nullMutantExecutions().stream()
                .filter(run -> run.passed() || run.id() > evidence.lastIdBeforeResume())
                .toList();
        if (!hasFailed
                || !(mutated.state().needsConfirmation()
                        || mutated.state() == State.KILLED
                        || mutated.state() == State.INCONCLUSIVE)) {
            return mutated;
        }
        if (nullExecutions.isEmpty()) {
            return evidence.isProbeVerified() ? mutated : mutated.requireNullMutant();
        }
        if (nullExecutions.stream().anyMatch(Execution::passed)) {
            return mutated;
        }
        Evaluation nullMutant = evaluate(nullExecutions, evidence);
        return switch (nullMutant.state()) {
            case KILLED -> nullMutant.withState(State.NULL_MUTANT_FAILED);
            case NEEDS_REPEAT -> nullMutant.withState(State.NEEDS_PASS).requireNullMutant();
            default -> nullMutant;
        };
    }

    private static Evaluation evaluate(List<Execution> executions, Evidence evidence) {
        if (executions.stream().anyMatch(VerdictRules::isObstructed)) {
            return new Evaluation(State.OBSTRUCTED, executions, 0, 0, false);
        }
        if (hasSurvived(executions, evidence)) {
            return new Evaluation(State.SURVIVED, executions, 0, 0, false);
        }
        KillCriteria criteria = evidence.criteria();
        List<Execution> failures = getCountedFailures(executions, evidence);
        // One outage cannot explain two failures with a pass between them.
        boolean isRepeated = failures.size() >= Reliability.MIN_FAILURES
                && evidence.passes().hasPassBetween(failures.getFirst(), failures.getLast())
                && failures.stream().anyMatch(run -> evidence.startedClean().test(run) && !run.hitSoftTimeout());
        boolean hasEnoughFailures = isRepeated && failures.size() >= criteria.requiredFailureCount();
        boolean isConcurrencyRuledOut =
                failures.stream().anyMatch(run -> run.usage().concurrency() <= criteria.maxPassedConcurrency());

        State state;
        int passAfterId = 0;
        if (!evidence.confirm() && !failures.isEmpty()) {
            state = State.KILLED;
        } else if (hasEnoughFailures
                && evidence.passes().getLastId() < failures.getLast().id()) {
            state = State.NEEDS_PASS;
            passAfterId = failures.getLast().id();
        } else if (hasEnoughFailures && isConcurrencyRuledOut) {
            state = State.KILLED;
        } else {
            state = getStateWithoutKill(executions, evidence);
        }
        if (state == State.NEEDS_REPEAT && evidence.confirm()) {
            passAfterId = getIdToPassAfter(executions, isRepeated, evidence);
            state = evidence.passes().getLastId() > passAfterId ? State.NEEDS_REPEAT : State.NEEDS_PASS;
        }
        return new Evaluation(state, executions, failures.size(), passAfterId, false);
    }

    /**
     * The readiness rule: a repeat may start once an execution of the test has passed whose id is above the result. That
     * pass must have started after the last failure ended. For further repeats, it need only follow the test's last
     * flaky failure.
     */
    private static int getIdToPassAfter(List<Execution> executions, boolean isRepeated, Evidence evidence) {
        Execution lastNonPass = executions.reversed().stream()
                .filter(run -> !run.passed())
                .findFirst()
                .orElseThrow();
        return isRepeated && !lastNonPass.isInconclusive()
                ? evidence.lastFlakyFailureId()
                : lastNonPass.usage().lastStartedId();
    }

    /** A failure still counts if the messages that were not mutated kept their original bytes. */
    private static boolean isObstructed(Execution run) {
        return !run.nullMutant()
                && (run.applications().isDistorted()
                        || (run.applications().isIncomplete() && (run.passed() || run.skipped())));
    }

    /** A skip may have another cause than the mutant, so it must be repeated like a failure. */
    private static boolean hasSurvived(List<Execution> executions, Evidence evidence) {
        int skipCount = 0;
        for (Execution run : executions) {
            if (run.survived()
                    && run.usage().concurrency() <= evidence.criteria().concurrencyLimit()
                    && (run.passed() || !evidence.confirm() || ++skipCount == Reliability.MIN_FAILURES)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the failures that nothing but the mutant explains, in the order in which they started. */
    private static List<Execution> getCountedFailures(List<Execution> executions, Evidence evidence) {
        KillCriteria criteria = evidence.criteria();
        List<Execution> failures = executions.stream()
                .filter(run -> run.failedWithMutant() && !run.usage().contended() && !criteria.isInOutage(run))
                .filter(run -> run.usage().concurrency() <= criteria.concurrencyLimit())
                .filter(run -> !evidence.confirm()
                        || !criteria.isFlaky()
                        || evidence.startedClean().test(run))
                .sorted(Comparator.comparingInt(Execution::id))
                .toList();
        // The soft timeout is damat's, not the test's. It counts only if a reliable test reaches the hang limit too.
        boolean hangs = !criteria.isFlaky()
                && failures.stream().anyMatch(run -> run.outcome().cause() == TestOutcome.Cause.HANG_LIMIT);
        return failures.stream().filter(run -> hangs || !run.hitSoftTimeout()).toList();
    }

    /** Only executions since the last resume count towards an error, so that a resumed run retries errors. */
    private static State getStateWithoutKill(List<Execution> executions, Evidence evidence) {
        List<Execution> recent = executions.stream()
                .filter(run -> run.id() > evidence.lastIdBeforeResume())
                .toList();
        if (recent.stream().anyMatch(run -> run.outcome().result() == TestOutcome.Result.WRONG_BINARY)) {
            return State.WRONG_BINARY;
        }
        Execution last = executions.getLast();
        // A test that always reaches a probe, and now reached none, did not run the program that was built.
        boolean passedUnapplied = executions.stream().noneMatch(Execution::applied)
                && last.passed()
                && (last.reachedAProbe() || !evidence.observations().alwaysReachesAProbe());
        boolean isExplained = !evidence.observations().wouldApply(evidence.mutant())
                || !last.applications().obstacles().isEmpty();
        if (passedUnapplied && isExplained) {
            return State.NOT_APPLIED;
        }
        if (countTrailing(recent, run -> !run.applied() && !run.failedWithMutant()) >= MAX_UNAPPLIED_COUNT) {
            // The baseline cannot always tell whether the program would carry out a fault that acts through delivery.
            return passedUnapplied
                            && evidence.mutant().definition().faultClass().actsThroughDelivery()
                    ? State.NOT_APPLIED
                    : State.INCONCLUSIVE;
        }
        KillCriteria criteria = evidence.criteria();
        long inconclusiveCount = countTrailing(recent, run -> run.isInconclusive() && !criteria.isInOutage(run));
        if (inconclusiveCount > (evidence.confirm() ? criteria.requiredFailureCount() : Reliability.MIN_FAILURES)
                || recent.size() >= MAX_EXECUTION_COUNT) {
            return State.INCONCLUSIVE;
        }
        return !last.passed() || executions.stream().anyMatch(Execution::failedWithMutant)
                ? State.NEEDS_REPEAT
                : State.OPEN;
    }

    private static long countTrailing(List<Execution> executions, Predicate<Execution> condition) {
        return executions.reversed().stream().takeWhile(condition).count();
    }
}
