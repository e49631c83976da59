package org.damat.engine.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.damat.engine.journal.Concluded;
import org.damat.engine.journal.EntryCheck;
import org.damat.engine.journal.Journal;
import org.damat.engine.journal.Started;
import org.damat.engine.result.RunDirectory;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.RunSummary;
import org.damat.engine.verdict.RunState;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;

/** Reads the runs in a folder from their journals. A run whose baseline failed is no part of the history. */
public final class History {
    private History() {}

    /** The state of a run of today's format, to go on with. */
    public static RunState state(RunDirectory run, Started started, FaultTable table) throws IOException {
        if (started.format() != Started.FORMAT) {
            String fix = "Its results still open with damat report. To judge the rest, start a new run";
            throw new Problem(
                            Problem.shownPath(run.path()),
                            "was made by damat 0." + started.format()
                                    + ".0, under other rules, so this damat cannot go on with it",
                            fix)
                    .refusal();
        }
        return readState(run, started, table);
    }

    private static RunState readState(RunDirectory run, Started started, FaultTable table) throws IOException {
        RunState state = new RunState(checked(run, started, table), table);
        Journal.readAfterStart(run.journal(), new EntryCheck(started, table)::of, state::add);
        return state;
    }

    private static Started checked(RunDirectory run, Started started, FaultTable table) {
        if (!new EntryCheck(started, table).ofStart()) {
            throw Journal.damagedStart(run.journal());
        }
        return started;
    }

    /** With {@code whole}, the mutants outside its share count as still to be judged. */
    public static RunResult result(RunDirectory run, Started started, FaultTable table, boolean whole)
            throws IOException {
        if (started.format() == 1) {
            Format1Run old = new Format1Run(checked(run, started, table), table);
            Journal.readAfterStart(run.journal(), new EntryCheck(started, table)::of, old::add);
            return old.result(run, whole ? started.inScope(table) : started.chosen(table));
        }
        RunState state = readState(run, started, table);
        if (whole) {
            state.widen();
        }
        return state.toResult(run);
    }

    private static Optional<RunResult> anyResult(RunDirectory run) throws IOException {
        Optional<Started> started = Journal.start(run.journal());
        return started.isEmpty()
                ? Optional.empty()
                : Optional.of(result(run, started.get(), started.get().table().read(), true));
    }

    private static Optional<RunResult> usableResult(RunDirectory run) throws IOException {
        return anyResult(run).filter(result -> !result.isUnusable());
    }

    /** The result of the run that began last, even if its baseline failed. */
    public static RunResult lastStartedId(Path runs) throws IOException {
        return anyResult(last(runs)).orElseThrow(() -> noRun(runs));
    }

    public static RunResult latest(Path runs) throws IOException {
        return numbered(
                runs,
                newestFirst(runs, Integer.MAX_VALUE)
                        .findFirst()
                        .orElseThrow(() -> noRun(runs))
                        .number());
    }

    public static RunResult numbered(Path runs, int number) throws IOException {
        return usableResult(RunDirectory.numbered(runs, number))
                .orElseThrow(() -> new Problem("run " + number, "has no results", "See which runs there are in " + runs)
                        .refusal());
    }

    /** The run that began last, whatever became of it. */
    public static RunDirectory last(Path runs) throws IOException {
        return RunDirectory.newestFirst(runs).stream().findFirst().orElseThrow(() -> noRun(runs));
    }

    public static Started lastStart(Path runs) throws IOException {
        return Journal.start(last(runs).journal()).orElseThrow(() -> noRun(runs));
    }

    private static BadInputException noRun(Path runs) {
        return new Problem(runs.toString(), "holds no run", "Start one with damat run").refusal();
    }

    /** The runs before that number. Each is read only when the stream gets to it. */
    public static Stream<RunSummary> newestFirst(Path runs, int number) throws IOException {
        return RunDirectory.newestFirst(runs).stream()
                .filter(run -> run.number() < number)
                .map(run -> Uncheck.apply(History::summary, run))
                .flatMap(Optional::stream);
    }

    private static Optional<RunSummary> summary(RunDirectory run) throws IOException {
        if (Files.exists(run.journal()) && Journal.lastEntry(run.journal()).orElse(null) instanceof Concluded last) {
            return Optional.of(RunSummary.of(run.number(), last));
        }
        return usableResult(run).map(RunResult::summary);
    }
}
