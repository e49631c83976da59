package org.damat.faults.read;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.model.Column;
import org.damat.faults.problem.Problem;
import org.damat.faults.rule.Occurrence;
import org.damat.faults.table.Cells;

/** Reads the Occurrence column. */
final class OccurrenceReader {
    private static final String COUNT = "([1-9]\\d{0,17})";
    private static final Pattern RANGE = Pattern.compile(COUNT + "( ?\\.\\. ?" + COUNT + "?)?");
    private static final Pattern EVERY = Pattern.compile("every ?" + COUNT);
    private static final Pattern SHARE = Pattern.compile("(\\d{1,3}(?:[.,]\\d{1,6})?) ?%");

    private OccurrenceReader() {}

    static String spelling(Cells<Column> cells) {
        return StringUtils.normalizeSpace(cells.text(Column.OCCURRENCE)).toLowerCase(Locale.ROOT);
    }

    static Occurrence read(Cells<Column> cells) {
        String text = spelling(cells);
        if (!cells.has(Column.OCCURRENCE) || text.equals("all")) {
            return Occurrence.ALL;
        }
        return parse(text)
                .filter(read -> read.first() <= read.last() && read.chance() > 0 && read.chance() <= Occurrence.CERTAIN)
                .orElseThrow(() -> cells.refusal(
                        Column.OCCURRENCE,
                        Problem.quote(text) + " names no calls",
                        "Write all, 3, 3..5, 3.., every 2 or 25%; the first call is 1"));
    }

    private static Optional<Occurrence> parse(String text) {
        Matcher range = RANGE.matcher(text);
        if (range.matches()) {
            String end = range.group(2) == null ? range.group(1) : range.group(3);
            long last = end == null ? Long.MAX_VALUE : Long.parseLong(end);
            return Optional.of(new Occurrence(Long.parseLong(range.group(1)), last, 1, Occurrence.CERTAIN));
        }
        Matcher every = EVERY.matcher(text);
        if (every.matches()) {
            return Optional.of(new Occurrence(1, Long.MAX_VALUE, Long.parseLong(every.group(1)), Occurrence.CERTAIN));
        }
        return Optional.of(SHARE.matcher(text)).filter(Matcher::matches).map(share -> {
            double percent = Double.parseDouble(share.group(1).replace(',', '.'));
            return new Occurrence(1, Long.MAX_VALUE, 1, Math.round(percent / 100 * Occurrence.CERTAIN));
        });
    }
}
