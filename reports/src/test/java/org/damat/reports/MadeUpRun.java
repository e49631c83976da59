package org.damat.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.damat.engine.journal.Entry;
import org.damat.engine.journal.Execution;
import org.damat.engine.journal.Provenance;
import org.damat.engine.journal.Started;
import org.damat.engine.plan.Simulation;
import org.damat.engine.verdict.RunState;
import org.damat.engine.verdict.ScriptedRun;
import org.damat.faults.model.Column;
import org.damat.faults.model.FaultTable;
import org.damat.probes.record.Observation;
import org.damat.reports.review.Review;
import org.damat.reports.score.Gates;

/**
 * A run that no process made: a table, tests t0 and t1, and a {@link ScriptedRun}. Every item of the first model is
 * seen as 20.
 */
final class MadeUpRun {
    /** Both tests pass, and would apply every mutant of the first model. */
    static final String APPLYING = "P*39 p! P/.1*39 p!/.1 ";

    /** Both tests pass, and would apply none. */
    static final String NOT_APPLYING = "P_*40 P_/.1*40 ";

    private static final String TITLES = String.join(",", Column.TITLES) + ",Waiver,Requirement,When,Occurrence\n";

    private static final Started.LayoutsTable LAYOUTS =
            new Started.LayoutsTable("l.csv", "", "Layout,Field,Type\nM,data,BYTES");

    private final String rows;
    private Provenance provenance;
    private boolean matrix;

    MadeUpRun(String... rows) {
        this.rows = String.join("\n", rows);
    }

    MadeUpRun with(Provenance facts) {
        provenance = facts;
        return this;
    }

    MadeUpRun withMatrix() {
        matrix = true;
        return this;
    }

    Review review(String story) {
        Started plain = Simulation.createStart(1, 1, 1, 2);
        Started started = new Started(
                plain.format(),
                0,
                new Started.Table(
                        "/home/somebody/t.csv",
                        "",
                        "uint8_t",
                        0,
                        TITLES + rows,
                        rows.contains("RESIZE") ? LAYOUTS : null),
                plain.tests(),
                Simulation.createRules(false, true, matrix),
                plain.scope(),
                plain.share(),
                Map.of(),
                Map.of(Started.SETTING + "hang_limit", "30s", Started.SETTING + "header_dir", "/home/somebody/include"),
                Map.of(),
                provenance);
        RunState state = Simulation.createState(started);
        ScriptedRun.parse(story).forEach(entry -> state.add(withValues(entry, state.getTable())));
        return Review.of(Simulation.getResult(state), Stream.empty(), new Gates(Map.of(), false));
    }

    private static Entry withValues(Entry entry, FaultTable table) {
        if (!(entry instanceof Execution run) || run.observation() == null) {
            return entry;
        }
        Map<Integer, Observation.Values> values = new HashMap<>();
        for (int item = 0; item < table.items().size(); item++) {
            long rank = table.items().get(item).field().rank(20);
            values.put(item, new Observation.Values(rank, rank, 0));
        }
        Observation seen = new Observation(
                run.observation().calls(), values, run.observation().wouldApply(), Map.of());
        return run.withObservation(seen);
    }

    static String text(IOConsumer<OutputStream> report) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        report.accept(out);
        return out.toString(UTF_8);
    }
}
