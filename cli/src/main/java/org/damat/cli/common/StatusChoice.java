package org.damat.cli.common;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.engine.history.History;
import org.damat.engine.journal.Status;
import org.damat.engine.result.RunSummary;
import org.damat.faults.model.Choice;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.reports.wording.Wording;
import org.damat.workspace.inputs.Tables;
import org.damat.workspace.settings.Setting;
import org.damat.workspace.settings.Settings;

/**
 * Turns the statuses in --mutants into ids before a run starts. The run stores the ids, so that a resume, a shard or a
 * further seed judges the same mutants, whatever their statuses have become.
 */
final class StatusChoice {
    private static final String PREFIX = "status:";
    private static final String FLAG = Setting.MUTANTS.flag();

    private final FaultTable table;

    /** Newest first, back to the last whole one. */
    private final List<RunSummary> runs = new ArrayList<>();

    StatusChoice(FaultTable table, Stream<RunSummary> newestFirst) {
        this.table = table;
        Iterator<RunSummary> earlier = newestFirst.iterator();
        while ((runs.isEmpty() || !runs.getLast().isWhole()) && earlier.hasNext()) {
            runs.add(earlier.next());
        }
    }

    /** Statuses are those of the runs before the one with that number. */
    static Settings resolved(Settings settings, int number) throws IOException {
        String choice = settings.text(Setting.MUTANTS);
        if (Choice.terms(choice).stream().allMatch(term -> statusIn(term).isEmpty())) {
            return settings;
        }
        Stream<RunSummary> history =
                History.newestFirst(settings.workspace().whole().runs(), number);
        return settings.withFlag(
                Setting.MUTANTS, new StatusChoice(Tables.readFaults(settings), history).resolve(choice));
    }

    private static Optional<Status> statusIn(Choice.Term term) {
        String word = StringUtils.substringAfterLast(PREFIX + Spelling.plain(term.text()), PREFIX);
        return Stream.of(Status.values())
                .filter(status -> Spelling.plain(status.name()).equals(word))
                .findFirst();
    }

    /** The same choice with ranges of ids for its statuses. A model that is called like a status stays a model. */
    String resolve(String choice) {
        List<String> terms = new ArrayList<>();
        for (Choice.Term term : Choice.terms(choice)) {
            boolean isAModel = table.modelNames().stream().anyMatch(term.text()::equalsIgnoreCase);
            List<String> texts =
                    statusIn(term).filter(_ -> !isAModel).map(this::ranges).orElse(List.of(term.text()));
            texts.forEach(text -> terms.add((term.negated() ? "!" : "") + text));
        }
        // Without a plain term, a choice would mean all mutants.
        boolean hadAPlainTerm = Choice.terms(choice).stream().anyMatch(term -> !term.negated());
        if (hadAPlainTerm && terms.stream().allMatch(term -> term.startsWith("!"))) {
            RunSummary last = runs.getFirst();
            String what = Problem.quote(choice) + " matches nothing; run " + last.number() + " has "
                    + Wording.of(last.tally());
            throw new Problem(FLAG, what, "Choose another status, or run without the flag").refusal();
        }
        return String.join(",", terms);
    }

    private List<String> ranges(Status status) {
        if (runs.isEmpty()) {
            throw new Problem(
                            FLAG, "a status chooses from the last run, and there is none", "Run once without the flag")
                    .refusal();
        }
        BitSet ids = new BitSet();
        table.mutants().stream().filter(mutant -> has(mutant.key(), status)).forEach(mutant -> ids.set(mutant.id()));
        List<String> ranges = new ArrayList<>();
        for (int first = ids.nextSetBit(0); first >= 0; first = ids.nextSetBit(ids.nextClearBit(first))) {
            int last = ids.nextClearBit(first) - 1;
            ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
        }
        return ranges;
    }

    /** A mutant that the last run did not settle also keeps the status from the last run that did. A new one is pending. */
    private boolean has(String key, Status status) {
        Optional<Status> settled = runs.stream()
                .flatMap(run -> run.conclusiveStatusOf(key).stream())
                .findFirst();
        return runs.getFirst().statusOf(key).orElse(Status.PENDING) == status || settled.equals(Optional.of(status));
    }
}
