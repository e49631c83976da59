package org.damat.cli.common;

import java.util.Optional;
import java.util.function.Supplier;
import org.damat.campaign.open.Oracle;
import org.damat.campaign.open.RunOptions;
import org.damat.cluster.slurm.ClusterOptions;
import org.damat.faults.problem.Problems;
import org.damat.properties.StateMachineReader;
import org.damat.properties.StateMachines;
import org.damat.properties.TraceCheck;
import org.damat.reports.score.Gates;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** All that a run needs from the user, validated together so that every problem is listed at once. */
public record Inputs(Tables tables, RunOptions options, Gates gates, ClusterOptions cluster) {
    public static Inputs read(Settings settings) {
        Problems problems = new Problems();
        Optional<Tables> tables = problems.attempt(() -> Tables.read(settings).chosenBy(settings));
        Optional<RunOptions> options = problems.attempt(() -> RunOptions.of(settings));
        Optional<Gates> gates = problems.attempt(() -> GateSettings.read(settings));
        Optional<ClusterOptions> cluster = problems.attempt(() -> ClusterOptions.of(settings));
        Optional<Supplier<Oracle>> oracles = problems.attempt(() -> oracles(settings));
        problems.refuseIfAny();
        return new Inputs(
                tables.orElseThrow(),
                options.orElseThrow().observedBy(oracles.orElseThrow()),
                gates.orElseThrow(),
                cluster.orElseThrow());
    }

    public static Supplier<Oracle> oracles(Settings settings) {
        if (settings.text(Setting.FSM).isEmpty()) {
            return () -> Oracle.NONE;
        }
        StateMachines machines = StateMachineReader.read(settings.path(Setting.FSM), Setting.FSM.variable());
        return () -> new TraceCheck(machines);
    }
}
