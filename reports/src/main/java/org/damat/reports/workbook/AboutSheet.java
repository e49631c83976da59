package org.damat.reports.workbook;

import java.util.Optional;
import java.util.stream.Stream;
import org.damat.engine.journal.Status;
import org.damat.reports.review.Review;
import org.damat.reports.wording.Glossary;

/** The last sheet: what was run, and what the terms mean. */
final class AboutSheet {
    private static final int NAME_WIDTH = 36;
    private static final int TEXT_WIDTH = 110;

    private AboutSheet() {}

    static void fill(Grid grid, Review review) {
        header(grid, "About this run", "");
        review.about().all().forEach(fact -> grid.nextRow().text(fact.name()).text(fact.value()));
        header(grid.nextRow().nextRow(), "Status", "Meaning");
        Stream.of(Status.values())
                .forEach(status -> grid.nextRow().status(Optional.of(status)).text(Glossary.of(status)));
        header(grid.nextRow().nextRow(), "FaultClass", "Meaning");
        Glossary.operatorsOf(review.results().table())
                .forEach((operator, meaning) ->
                        grid.nextRow().text(operator.name()).text(meaning));
    }

    private static void header(Grid grid, String name, String text) {
        grid.height(24).title(name, NAME_WIDTH, false).title(text, TEXT_WIDTH, false);
    }
}
