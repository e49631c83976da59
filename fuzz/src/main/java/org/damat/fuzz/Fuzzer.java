package org.damat.fuzz;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.damat.campaign.run.BuiltProgram;
import org.damat.campaign.run.Progress;
import org.damat.execution.process.DaemonThreads;
import org.damat.faults.problem.Problem;
import org.damat.fuzz.monitor.Symptom;
import org.damat.fuzz.plan.Plan;
import org.damat.fuzz.plan.Plans;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.settings.Setting;

/** Looks for causes, and then confirms and shrinks each. */
public final class Fuzzer {
    private static final int CANDIDATES_FOR_A_CAUSE = 3;
    private static final long POLL_MILLIS = 100;

    /**
     * One cause.
     *
     * @param confirmed whether it was shown again, and not with no fault
     */
    public record Found(Attempt attempt, int times, boolean confirmed) {}

    /** What the fuzzer came to. {@code runs} are those of the search, which took {@code time}. */
    public record Outcome(List<Found> findings, List<String> notes, long runs, Duration time) {}

    private record Numbered(long number, Attempt attempt) {}

    private interface Work {
        void on(long number) throws IOException, InterruptedException;
    }

    private final BuiltProgram program;
    private final Attempts attempts;
    private final Plans plans;
    private final Progress progress;
    private final BooleanSupplier interrupted;
    private final Set<String> causesWithNoFault = ConcurrentHashMap.newKeySet();
    private final Map<String, List<Numbered>> candidates = new TreeMap<>();
    private final Map<String, Integer> times = new HashMap<>();
    private final List<String> notes = Collections.synchronizedList(new ArrayList<>());
    private final AtomicLong searched = new AtomicLong();
    private final AtomicBoolean targetStaysDead = new AtomicBoolean();

    public Fuzzer(
            BuiltProgram program, Attempts attempts, Plans plans, Progress progress, BooleanSupplier interrupted) {
        this.program = program;
        this.attempts = attempts;
        this.plans = plans;
        this.progress = progress;
        this.interrupted = interrupted;
    }

    /** The time limit ends only the search. What it has found is still shrunk afterwards. */
    public Outcome run(long runs, Optional<Duration> timeLimit) throws InterruptedException {
        List<Plan> controls = plans.controls();
        inParallel(
                Progress.Phase.BASELINE, controls.size(), interrupted, number -> calibrate(controls.get((int) number)));

        long start = System.nanoTime();

        Supplier<Duration> elapsed = () -> Duration.ofNanos(System.nanoTime() - start);
        BooleanSupplier stop = () -> interrupted.getAsBoolean()
                || targetStaysDead.get()
                || timeLimit.filter(limit -> limit.compareTo(elapsed.get()) < 0).isPresent();
        inParallel(Progress.Phase.FUZZING, runs, stop, this::search);

        Duration time = elapsed.get();

        List<List<Numbered>> causes = List.copyOf(candidates.values());
        Map<Long, Found> findings = new ConcurrentSkipListMap<>();
        inParallel(
                Progress.Phase.SHRINKING,
                causes.size(),
                () -> false,
                number -> settle(causes.get((int) number)).ifPresent(found -> findings.put(number, found)));
        return new Outcome(List.copyOf(findings.values()), List.copyOf(notes), searched.get(), time);
    }

    /** What happens with no fault, such as a test that crashes its program on purpose, is no finding. */
    private void calibrate(Plan control) throws IOException, InterruptedException {
        Optional<Attempt> attempt = attempts.onAnIdleProcessor(control);
        Optional<Symptom> symptom = attempt.flatMap(Attempt::symptom);
        if (symptom.filter(found -> found.kind() == Symptom.Kind.DEAD_TARGET).isPresent()) {
            throw new Problem(
                            Setting.HEALTH.variable(),
                            "fails after " + control.test() + " with no fault: "
                                    + Problem.quote(symptom.get().details().strip()),
                            "Make it succeed while the target is well")
                    .refusal();
        }
        if (attempt.filter(done -> done.message().isEmpty()).isPresent()) {
            throw new Problem(
                            "test " + Problem.quote(control.test()),
                            "its probes did not get the faults",
                            "Keep DAMAT_FAULTS and DAMAT_NOTES in the program's environment, and set header_dir."
                                    + " Firmware hands the first to damat_select_faults")
                    .refusal();
        }
        if (symptom.isPresent() && causesWithNoFault.add(symptom.get().cause())) {
            notes.add("With no fault, " + control.test() + " already shows this, so it is no finding: "
                    + symptom.get().cause() + ".");
        }
    }

    private void search(long number) throws IOException, InterruptedException {
        Plan plan = plans.number(number);
        Optional<Attempt> made = attempts.attempt(plan, false);
        made.ifPresent(_ -> searched.incrementAndGet());
        Optional<Attempt> found = made.filter(attempt -> attempt.cause()
                .filter(cause -> !causesWithNoFault.contains(cause))
                .isPresent());
        if (found.isEmpty() || targetStaysDead.get()) {
            return;
        }
        keep(new Numbered(number, found.get()));
        if (isDead(found) && isDead(attempts.onAnIdleProcessor(plan.control())) && !targetStaysDead.getAndSet(true)) {
            notes.add("The target stayed dead, so the search ended. Reset it in " + Workspace.BEFORE_TEST + ".");
        }
    }

    private static boolean isDead(Optional<Attempt> attempt) {
        return attempt.flatMap(Attempt::symptom)
                .filter(symptom -> symptom.kind() == Symptom.Kind.DEAD_TARGET)
                .isPresent();
    }

    /** Keeps the few simplest attempts for each cause, whatever the order in which executions end. */
    private synchronized void keep(Numbered found) {
        String cause = found.attempt().cause().orElseThrow();
        List<Numbered> own = candidates.computeIfAbsent(cause, _ -> new ArrayList<>());
        own.add(found);
        own.sort(
                Comparator.comparingInt((Numbered each) -> each.attempt().plan().degree())
                        .thenComparingLong(Numbered::number));
        own.subList(Math.min(own.size(), CANDIDATES_FOR_A_CAUSE), own.size()).clear();
        times.merge(cause, 1, Integer::sum);
    }

    /**
     * A crash is reported even if it does not come again. A hang or a dead target that does not come again may have
     * been caused by the machine, and is not reported.
     */
    private Optional<Found> settle(List<Numbered> own) throws IOException, InterruptedException {
        Attempt first = own.getFirst().attempt();
        String cause = first.cause().orElseThrow();
        int seen = times.getOrDefault(cause, 0);
        BooleanSupplier givenUp = () -> interrupted.getAsBoolean() || targetStaysDead.get();
        Shrinker.Trier trier = plan -> givenUp.getAsBoolean() ? Optional.empty() : attempts.onAnIdleProcessor(plan);
        Predicate<Attempt> shows = attempt -> attempt.cause().equals(first.cause());
        for (Numbered candidate : own) {
            Plan plan = candidate.attempt().plan();
            if (trier.attempt(plan).filter(shows).isPresent()
                    && trier.attempt(plan.control()).filter(shows).isEmpty()) {
                return Optional.of(new Found(Shrinker.shrink(candidate.attempt(), trier), seen, true));
            }
        }
        Symptom.Kind kind = first.symptom().orElseThrow().kind();
        if (givenUp.getAsBoolean() || kind == Symptom.Kind.CRASH || kind == Symptom.Kind.SANITIZER) {
            return Optional.of(new Found(first, seen, false));
        }
        notes.add("Not counted, since it did not come again or came with no fault too: " + cause + ".");
        return Optional.empty();
    }

    private void inParallel(Progress.Phase phase, long count, BooleanSupplier stop, Work work)
            throws InterruptedException {
        AtomicLong next = new AtomicLong();
        AtomicInteger done = new AtomicInteger();
        AtomicReference<Exception> failure = new AtomicReference<>();
        BooleanSupplier over = () -> failure.get() != null || stop.getAsBoolean();
        ExecutorService workers = Executors.newCachedThreadPool(DaemonThreads::thread);
        for (int worker = 0; worker < Math.min(count, program.usefulThreads()); worker++) {
            workers.execute(() -> {
                try {
                    for (long number = next.getAndIncrement();
                            number < count && !over.getAsBoolean();
                            number = next.getAndIncrement()) {
                        work.on(number);
                        done.incrementAndGet();
                    }
                } catch (IOException | InterruptedException | RuntimeException failed) {
                    failure.compareAndSet(null, failed);
                }
            });
        }
        workers.shutdown();
        while (!workers.awaitTermination(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            progress.advanced(new Progress.State(
                    phase, done.get(), (int) count, program.pool().getTasks().size(), Optional::empty));
            program.pool().setCancelling(over.getAsBoolean() || interrupted.getAsBoolean());
        }
        program.pool().setCancelling(false);
        if (failure.get() != null) {
            throw ExceptionUtils.<RuntimeException>asRuntimeException(failure.get());
        }
    }
}
