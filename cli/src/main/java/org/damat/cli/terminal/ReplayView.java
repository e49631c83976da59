package org.damat.cli.terminal;

import static java.util.stream.Collectors.joining;

import java.io.OutputStream;
import java.util.List;
import org.damat.engine.journal.Execution;
import org.damat.faults.model.Mutant;
import org.damat.faults.wording.Text;
import org.damat.probes.record.Applications;
import org.damat.reports.review.Sample;
import org.damat.reports.wording.Wording;
import org.damat.workspace.command.Shell;

/** Prints the progress of one execution while it runs. */
public final class ReplayView {
    private final Terminal terminal;
    private final Mutant mutant;
    private final String test;

    public ReplayView(Terminal terminal, Mutant mutant, String test, long seed) {
        this.terminal = terminal;
        this.mutant = mutant;
        this.test = test;
        terminal.styled(terminal.style(Terminal.Style.BOLD, "Mutant " + mutant.id()) + ": " + mutant.title());
        terminal.line("Test " + test + ", seed " + seed);
        terminal.line("");
    }

    /** Where the test's own output goes, as it is. */
    public OutputStream output() {
        return terminal.raw();
    }

    public void shellOpens(List<String> testCommand) {
        terminal.line("The mutant is active in every program that you start from this shell, under gdb too.");
        terminal.line(
                "To run the test: " + testCommand.stream().map(Shell::word).collect(joining(" ")));
        terminal.line("Leave with exit.");
    }

    public void ended(Execution execution) {
        changes(execution.applications());
        execution
                .violations()
                .forEach(violation ->
                        terminal.line("It broke the property " + violation.property() + ": " + violation.what() + "."));
        terminal.styled(terminal.style(Terminal.Style.BOLD, test + " " + Wording.of(execution.outcome())));
    }

    public void changes(Applications applications) {
        terminal.line("");
        String calls = Text.count(applications.calls(), "call") + " of mutate_FM_" + mutant.model();
        if (applications.count() == 0) {
            terminal.line("Nothing was changed, in " + calls + ".");
        } else {
            terminal.line(Sample.of(mutant, test, applications).inWords() + ", in " + calls + ".");
        }
    }
}
