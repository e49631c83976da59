package org.damat.cli.terminal;

import java.nio.file.Path;
import java.util.List;
import org.damat.campaign.open.OpenRun;
import org.damat.cli.setup.Requirement;
import org.damat.engine.journal.Share;
import org.damat.engine.journal.Status;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.Tally;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.reports.review.Review;
import org.damat.reports.wording.Wording;
import org.damat.workspace.inputs.Tables;

/** Prints what the tables hold, before any work on them. */
public final class Overview {
    private Overview() {}

    public static void print(FaultTable table, Terminal terminal) {
        print(table, "", terminal);
    }

    public static void print(Tables tables, Terminal terminal) {
        print(tables.faults(), ", " + Text.count(tables.tests().size(), "test"), terminal);
    }

    private static void print(FaultTable table, String more, Terminal terminal) {
        table.warnings().forEach(warning -> terminal.warning(warning.toString()));
        long count =
                table.mutants().stream().filter(mutant -> !mutant.isValid()).count();
        String invalid = count == 0 ? "" : " (" + count + " invalid)";
        terminal.line(Text.count(table.models().size(), "fault model") + ", "
                + Text.count(table.mutants().size(), "mutant") + invalid + more);
    }

    public static void announce(OpenRun run, boolean resumed, Terminal terminal) {
        terminal.line((resumed ? "Resuming run " : "Run ") + run.directory().number() + ", seed "
                + run.state().getStarted().rules().seed());
    }

    /** Prints the result of a shard, or of a baseline for shards. */
    public static void printPart(RunResult part, Path folder, Terminal terminal) {
        Share share = part.started().share();
        List<Verdict> verdicts = part.chosenVerdicts();
        String name = share.number() == 0 ? "The baseline" : "Shard " + share.number() + "/" + share.count();
        String tally = verdicts.isEmpty()
                ? ""
                : " " + Text.count(verdicts.size(), "mutant") + ": " + Wording.of(Tally.ofVerdicts(verdicts)) + ".";
        terminal.line(name + (part.isFinished() ? " is done." : " was stopped; add --resume to go on.") + tally);
        verdicts.stream()
                .filter(verdict -> verdict.status() == Status.ERROR)
                .findFirst()
                .ifPresent(verdict -> terminal.line(
                        "The first error: #" + verdict.mutant().id() + ", " + Review.evidence(part, verdict)));
        Review.remarksOnTests(part).forEach(terminal::note);
        terminal.line("It is in " + Problem.shownPath(folder)
                + (share.number() == 0 ? ", for --baseline." : ", for damat merge."));
    }

    public static void printRequirements(List<Requirement> requirements, Terminal terminal) {
        for (Requirement each : requirements) {
            Terminal.Style style =
                    each.isMet() ? Terminal.Style.GREEN : each.essential() ? Terminal.Style.RED : Terminal.Style.YELLOW;
            terminal.styled(terminal.style(style, each.isMet() ? "present" : "missing")
                    + String.format("  %-18s %s", each.name(), each.brings()));
            if (!each.isMet()) {
                terminal.line(" ".repeat(28) + (each.essential() ? "damat needs it: " : "") + each.lack());
            }
        }
    }
}
