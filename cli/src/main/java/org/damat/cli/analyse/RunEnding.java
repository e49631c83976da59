package org.damat.cli.analyse;

import java.io.IOException;
import java.util.List;
import org.damat.cli.common.ExitCode;
import org.damat.cli.terminal.Summary;
import org.damat.cli.terminal.Terminal;
import org.damat.engine.history.History;
import org.damat.engine.result.RunResult;
import org.damat.reports.Reports;
import org.damat.reports.review.Review;
import org.damat.reports.score.Gates;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.files.WorkspaceLock;
import picocli.CommandLine.Option;

/**
 * The last step of {@code run} and {@code report}: it writes the reports, prints the summary and picks the exit status.
 */
final class RunEnding {
    @Option(names = "--details", description = "Print the evidence and advice for every mutant.")
    private boolean details;

    /** The review of a run, and the names of the reports that were made of it. */
    record Written(Review review, List<String> reports) {}

    /** {@code moreToCome} if another run of a series follows, which makes the summary short. */
    ExitCode report(RunResult results, Gates gates, WorkspaceLock lock, boolean moreToCome) throws IOException {
        return summarise(write(results, gates, lock).review(), lock.workspace(), moreToCome);
    }

    static Written write(RunResult results, Gates gates, WorkspaceLock lock) throws IOException {
        Workspace workspace = lock.workspace();
        Review review = Review.of(
                results,
                History.newestFirst(workspace.runs(), results.directory().number()),
                gates);
        return new Written(review, Reports.write(review, workspace, lock.files()));
    }

    ExitCode summarise(Review review, Workspace workspace, boolean moreToCome) {
        Summary summary = new Summary(Terminal.standard(), review, workspace.results());
        if (moreToCome) {
            summary.printRatios();
        } else {
            summary.print(details);
        }
        if (!review.results().isComplete()) {
            return ExitCode.INCOMPLETE;
        }
        return review.gates().stream().allMatch(Gates.Outcome::met) ? ExitCode.FINISHED : ExitCode.FELL_SHORT;
    }
}
