package org.damat.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.damat.campaign.open.RunOptions;
import org.damat.faults.model.Choice;
import org.damat.faults.model.FaultTable;
import org.damat.fuzz.monitor.Monitors;
import org.damat.fuzz.plan.Corpus;
import org.damat.fuzz.plan.Plans;
import org.damat.workspace.inputs.Probing;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/** The fuzzer's settings, validated. */
public record FuzzOptions(long runs, Plans.Bounds bounds, Monitors monitors) {
    private static final int USUAL_RUNS = 1000;
    private static final int MOST_DEGREE = 100;

    /** A message goes to the test in a variable, and Linux takes none above 128 KB. */
    private static final int MOST_LENGTH = 60_000;

    public static FuzzOptions of(RunOptions run, FaultTable table) throws IOException {
        Settings settings = run.settings();
        int unsaid = run.timeLimit().isPresent() ? Integer.MAX_VALUE : USUAL_RUNS;
        long runs = settings.wholeOrAuto(Setting.RUNS, 0, Integer.MAX_VALUE).orElse(unsaid);
        int degree = (int) settings.whole(Setting.MAX_DEGREE, 1, MOST_DEGREE);
        int length = (int) settings.whole(Setting.MAX_LENGTH, 1, MOST_LENGTH);
        Optional<Path> folder = settings.folder(Setting.CORPUS);
        Corpus corpus = folder.isPresent() ? Corpus.read(folder.get(), table, length) : Corpus.NONE;
        List<String> models = Choice.models(settings.text(Setting.MODELS), table);
        return new FuzzOptions(
                runs, new Plans.Bounds(run.rules().seed(), degree, length, models, corpus), Monitors.of(settings));
    }

    /** The probes, with room for a supplied message of that length behind any padding. */
    public static Probing probing(Probing plain, int longest) {
        return plain.forFuzzing(
                longest == 0 ? 0 : longest + plain.table().layout().padding() * Long.BYTES);
    }
}
