package org.damat.reports.review;

import org.damat.engine.journal.Status;
import org.damat.engine.result.Verdict;
import org.damat.faults.model.Mutant;
import org.damat.workspace.command.Shell;

/**
 * One mutant's verdict, in words. Whatever does not apply to its status is empty.
 *
 * @param how failed, crashed or timeout
 * @param reusedFrom the earlier runs from which test results were taken
 * @param log the log of the execution that shows it best, from results/
 */
public record Finding(
        Mutant mutant,
        Status status,
        String killedBy,
        String how,
        Sample sample,
        String evidence,
        String advice,
        String reusedFrom,
        String log,
        String logEnd) {

    /** Of a mutant that no execution shows. */
    static Finding plain(Verdict verdict, String evidence, String advice) {
        return new Finding(verdict.mutant(), verdict.status(), "", "", Sample.NONE, evidence, advice, "", "", "");
    }

    public String item() {
        return mutant.definition().itemName();
    }

    public String application() {
        return status.applied() ? "APPLIED" : "NOT_APPLIED";
    }

    /** To be run in the workspace; empty where there is no execution to repeat. */
    public String replayCommand() {
        String test = sample.test().isEmpty() ? "" : " --test=" + Shell.word(sample.test());
        return status.covered() || status == Status.ERROR ? "damat replay --mutant " + mutant.id() + test : "";
    }
}
