package org.damat.probes.jvm.runtime;

import java.util.List;

/** One layout, with its steps and measures; {@code damat_layout} in the C runtime. */
public final class LayoutRow {
    final List<StepRow> steps;
    final List<MeasureRow> measures;
    final List<MeasureRow> lengths;
    final List<MeasureRow> checksums;
    final List<PathRow> paths;
    final int cut;
    final boolean allowsMoreBytes;

    private LayoutRow(RowWords row, List<StepRow> allSteps, List<MeasureRow> allMeasures, List<PathRow> paths) {
        int firstStep = row.number();
        this.measures = allMeasures.subList(row.number(), allMeasures.size());
        this.steps = allSteps.subList(firstStep, firstStep + row.number());
        this.lengths = measures.subList(0, row.number());
        this.checksums = measures.subList(lengths.size(), row.number());
        this.paths = paths;
        this.cut = row.number();
        row.number(); // the overall length, which only streams need
        this.allowsMoreBytes = row.flag();
    }

    /** From the tables of steps, measures, paths and layouts. */
    public static List<LayoutRow> all(RowWords words, List<TermRow> terms) {
        List<StepRow> steps = words.table(() -> new StepRow(words, terms));
        List<MeasureRow> measures = words.table(() -> new MeasureRow(words));
        List<PathRow> paths = words.table(() -> new PathRow(words));
        return words.table(() -> new LayoutRow(words, steps, measures, paths));
    }
}
