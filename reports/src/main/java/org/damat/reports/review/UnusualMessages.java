package org.damat.reports.review;

import java.util.List;
import java.util.stream.Stream;
import org.damat.engine.result.Suite;
import org.damat.faults.wording.Text;
import org.damat.probes.record.Notice;

/** Says which messages the probes could not treat as usual in the baseline. */
final class UnusualMessages {
    private static final int TESTS_NAMED = 3;

    private UnusualMessages() {}

    static List<String> remarks(Suite suite) {
        return Stream.of(Notice.values())
                .filter(notice -> suite.count(notice) > 0)
                .map(notice -> "In "
                        + Text.some(suite.names(test -> test.observations().count(notice) > 0), TESTS_NAMED) + ", "
                        + what(notice, suite.count(notice)))
                .toList();
    }

    private static String what(Notice notice, long count) {
        String messages = Text.count(count, "message");
        return switch (notice) {
            case UNMATCHED ->
                messages + " matched no layout of a fault model, and passed unchanged. damat decode shows why.";
            case SIGNED ->
                messages
                        + " had a signature and passed unchanged, since a probe cannot sign. Switch signing off in the tests.";
            case STREAM_LOST ->
                Text.count(count, "stream") + " stopped parsing, and the rest passed unchanged."
                        + " Give the intercept table a fault model for each kind of message that is sent there.";
            case IN_PIECES ->
                messages + " passed the probe in pieces. No fault can change a piece that has passed already,"
                        + " so intercept the other side if mutants are not applied.";
            case READ_CONTINUED ->
                Text.count(count, "read")
                        + " seemed to continue a message. With no layout, damat takes each read for a whole message,"
                        + " so the wrong bytes may have changed. Give the fault model a layout, or intercept the sender.";
        };
    }
}
