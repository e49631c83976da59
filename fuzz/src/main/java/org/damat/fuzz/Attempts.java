package org.damat.fuzz;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.damat.campaign.pool.CompletedExecution;
import org.damat.campaign.run.BuiltProgram;
import org.damat.engine.plan.ResourceLimits;
import org.damat.engine.result.TestResult;
import org.damat.faults.model.FaultTable;
import org.damat.fuzz.monitor.Backtraces;
import org.damat.fuzz.monitor.MonitoredExecution;
import org.damat.fuzz.monitor.Monitors;
import org.damat.fuzz.monitor.Symptom;
import org.damat.fuzz.plan.Plan;
import org.damat.workspace.settings.Settings;

/** Tries plans on the program. */
public final class Attempts {
    private final BuiltProgram program;
    private final Monitors monitors;
    private final Backtraces backtraces;
    private final Map<String, TestResult> tests;
    private final Set<String> leaveTheTargetThere = ConcurrentHashMap.newKeySet();

    public Attempts(BuiltProgram program, Monitors monitors, Settings settings) {
        this.program = program;
        this.monitors = monitors;
        this.backtraces = new Backtraces(settings);
        this.tests = program.baseline().suite().tests().stream().collect(toMap(TestResult::name, test -> test));
    }

    /** Runs the plan with a processor to itself, so that load cannot be mistaken for a hang. */
    public Optional<Attempt> onAnIdleProcessor(Plan plan) throws IOException, InterruptedException {
        return attempt(plan, true);
    }

    /** Nothing if it was cancelled. */
    Optional<Attempt> attempt(Plan plan, boolean repeat) throws IOException, InterruptedException {
        FaultTable table = program.baseline().table();
        TestResult test = requireNonNull(tests.get(plan.test()));
        ResourceLimits limits = ResourceLimits.of(test.listed(), test.cost().orElseThrow())
                .allowingDelays(plan.delayPerCall(table), test.observations().calls(plan.modelIn(table)));
        MonitoredExecution examination = new MonitoredExecution(plan.text(table), monitors, limits);
        Optional<CompletedExecution> done = program.run(test, monitors.around(limits), repeat, examination);
        if (done.isEmpty()) {
            return Optional.empty();
        }

        if (plan.degree() == 0 && examination.reachedTheTarget()) {
            leaveTheTargetThere.add(plan.test());
        }
        Optional<Symptom> symptom = examination.symptom(
                done.get().execution().outcome(), plan.model(), leaveTheTargetThere.contains(plan.test()), backtraces);
        String text = symptom.isPresent() ? done.get().output().log().text() : "";
        return Optional.of(new Attempt(plan, examination.message().map(HexFormat.of()::formatHex), symptom, text));
    }
}
