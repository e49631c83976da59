package org.damat.reports.review;

import org.damat.faults.model.Definition;
import org.damat.faults.model.Mutant;
import org.damat.faults.wording.Text;
import org.damat.probes.record.Applications;

/** The first change that a mutant made in one test, how many it made there, and where the probe is. */
public record Sample(String test, String before, String after, String times, String probe, long tooShort) {
    static final Sample NONE = new Sample("", "", "", "", "", 0);

    public static Sample of(Mutant mutant, String test, Applications applications) {
        String times = Long.toString(applications.count());
        Applications.Change first = applications.first();
        if (first == null) {
            return new Sample(test, "", "", times, "", applications.tooShort());
        }
        Definition row = mutant.definition();
        return new Sample(
                test,
                row.format(first.before()),
                row.format(first.after()),
                times,
                first.file() + ":" + first.line(),
                applications.tooShort());
    }

    public String inWords() {
        String applied = "applied " + (times.equals("1") ? "once" : times + " times")
                + (tooShort > 0 ? "; " + Text.count(tooShort, "message") + " too short" : "");
        return probe.isEmpty() ? applied : before + " became " + after + " at " + probe + " (" + applied + ")";
    }
}
