package org.damat.reports.review;

import java.util.List;
import java.util.Optional;
import org.damat.engine.result.RunResult;
import org.damat.engine.result.TestResult;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.Column;
import org.damat.faults.model.Definition;
import org.damat.faults.model.FaultClass;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.Mutant;
import org.damat.faults.wording.Text;
import org.damat.probes.record.Observation;
import org.damat.workspace.inputs.ProbeFiles;

/** Says why a mutant never changed any data, and what a test must send so that it does. */
record UnappliedMutants(RunResult results) {
    Finding finding(Verdict verdict) {
        return Obstacles.findReason(verdict).orElseGet(() -> explainFromBaseline(verdict));
    }

    private Finding explainFromBaseline(Verdict verdict) {
        Mutant mutant = verdict.mutant();
        Definition row = mutant.definition();
        List<TestResult> reaching =
                results.suite().testsReaching(results.table().modelOf(mutant));
        long mostCalls = reaching.stream()
                .mapToLong(test -> test.observations().calls(results.table().modelOf(mutant)))
                .max()
                .orElse(0);
        String calls = row.word(Column.OCCURRENCE)
                .map(_ -> "no test made more than " + Text.count(mostCalls, "call") + "; ")
                .orElse("");
        String more = row.occurrence().first() > mostCalls
                ? " That takes at least " + row.occurrence().first() + " " + mutant.model()
                        + " messages from one process."
                : "";
        if (row.faultClass().actsThroughDelivery()) {
            return undelivered(verdict, calls + "needs " + mutant.need(), more);
        }
        Optional<Observation.Values> seen = reaching.stream()
                .flatMap(test -> test.observations().values(results.table().itemOf(mutant)).stream())
                .reduce(Observation.Values::and);
        if (mutant.changesNoValue()) {
            return Finding.plain(
                    verdict,
                    "it changes no value that the item can hold (" + row.field().capacity() + ")",
                    "No test can apply it. Change the numbers in its row, or give the row a Waiver.");
        }
        if (seen.isEmpty() && row.field().place().path() != null) {
            String why = row.word(Column.WHEN)
                    .map(when -> "no message that met " + when)
                    .orElse("no message");
            return Finding.plain(
                    verdict,
                    why + " had that field",
                    Advice.send(mutant) + ". The " + mutant.model() + " message must have that field." + more);
        }
        if (seen.isEmpty()) {
            String length = " The " + mutant.model() + " message must be long enough to have that item.";
            return Finding.plain(verdict, whyNeverSeen(mutant), Advice.send(mutant) + "." + length + more);
        }
        String lowest = row.format(row.field().raw(seen.get().lowest()));
        String highest = row.format(row.field().raw(seen.get().highest()));
        String saw = seen.get().isConstant() ? "saw only " + lowest : "saw " + lowest + " to " + highest;
        return Finding.plain(
                verdict, saw + "; " + calls + "needs " + mutant.briefNeed(), Advice.send(mutant) + "." + more);
    }

    private String whyNeverSeen(Mutant mutant) {
        FaultTable table = results.table();
        boolean noLength = table.modelsThatNeedALength().contains(mutant.model())
                && results.suite().messages(table.modelOf(mutant)).stream().noneMatch(Observation.Message::whole);
        String why = mutant.definition()
                .word(Column.WHEN)
                .map(when -> "no message met " + when + ", or all ended before the item")
                .orElse("every message ended before the item");
        return why + (noLength ? ", or the probe was given no length" : "");
    }

    /** A fault of the whole message, or of its size, counts only once it has been carried out. */
    private Finding undelivered(Verdict verdict, String needs, String more) {
        String send = "a test sends " + verdict.mutant().need() + "." + more;
        if (!results.started().intercepts()) {
            String loop = "See that the program sends what the probe returns, as " + ProbeFiles.CALLS + " shows";
            return Finding.plain(verdict, needs + ", through damat_deliver", loop + ", and that " + send);
        }
        return verdict.mutant().definition().faultClass() == FaultClass.DUPLICATE
                ? Finding.plain(
                        verdict,
                        needs + ", and a further call that takes the copy",
                        "See that the receiver reads on, and that " + send)
                : Finding.plain(verdict, needs, "See that " + send);
    }
}
