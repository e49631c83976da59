package org.damat.workspace.inputs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.faults.table.Numeral;
import org.damat.faults.table.Row;
import org.damat.faults.table.TableFile;

/** How a list of tests is laid out. Without a header, its columns are name, time and tags. */
public record TestListHeader(char separator, int firstLine, int name, int time, int tags, int requirement, int width) {
    private static final Pattern NAME = Pattern.compile("name|tests?|test(case)?(name|id)|testcase");
    private static final Pattern TIME = Pattern.compile("(nominal|time|duration|nominaltime)?\\(?(ms)?\\)?");
    private static final Pattern TAGS = Pattern.compile("tags?|labels?");
    private static final Pattern REQUIREMENT = Pattern.compile("requirements?");
    private static final int ROWS_TO_LOOK_AT = 100;

    public static TestListHeader find(TableFile file) {
        char separator = ',';
        long most = 0;
        for (char candidate : TableFile.SEPARATORS) {
            long rows = file.glance(candidate)
                    .limit(ROWS_TO_LOOK_AT)
                    .filter(TestListHeader::splitsWell)
                    .count();
            if (rows > most) {
                most = rows;
                separator = candidate;
            }
        }
        Optional<Row> header = file.glance(separator)
                .limit(ROWS_TO_LOOK_AT)
                .takeWhile(row -> !hasTime(row))
                .filter(TestListHeader::isHeader)
                .findFirst();
        if (header.isEmpty()) {
            return new TestListHeader(separator, 1, 0, 1, 2, -1, 0);
        }
        requireNoTestAbove(file, separator, header.get());
        Row titles = file.rows(separator, header.get().line()).get(0);
        return new TestListHeader(
                separator,
                titles.line() + 1,
                column(titles, NAME),
                column(titles, TIME),
                column(titles, TAGS),
                column(titles, REQUIREMENT),
                titles.cells().size());
    }

    boolean present() {
        return width > 0;
    }

    /** The cells of a column that holds a list: one that nobody quoted runs on past the last column. */
    Stream<String> listCells(Row row, int column) {
        return column < 0
                ? Stream.empty()
                : row.cells().stream().skip(column).limit(column + 1 < width ? 1 : Long.MAX_VALUE);
    }

    private static boolean splitsWell(Row row) {
        return row.cells().size() > 1
                && (isHeader(row)
                        || hasTime(row)
                        || Row.isUnused(row.cell(1))
                        || row.cell(1).matches("\\d.*"));
    }

    private static boolean hasTime(Row row) {
        return row.cells().size() > 1 && row.cells().stream().anyMatch(Numeral::isNumber);
    }

    /** "test" alone is a likely name for a test, so it makes a header only beside another title. */
    private static boolean isHeader(Row row) {
        boolean severalTitles = !Row.isUnused(row.cell(0)) && !Row.isUnused(row.cell(1));
        return (column(row, NAME) >= 0 && severalTitles)
                || Spelling.plain(row.cell(0)).matches("(test)?name|nominalms");
    }

    private static int column(Row row, Pattern title) {
        return IntStream.range(0, row.cells().size())
                .filter(at -> !row.cell(at).isEmpty()
                        && title.matcher(Spelling.plain(row.cell(at))).matches())
                .findFirst()
                .orElse(-1);
    }

    /**
     * A row with only the word "name" may be a test with that name. The rows above it count as a title only if they
     * look unlike tests.
     */
    private static void requireNoTestAbove(TableFile file, char separator, Row header) {
        Map<Boolean, List<Row>> rows = file.glance(separator)
                .limit(ROWS_TO_LOOK_AT)
                .collect(Collectors.partitioningBy(row -> row.line() < header.line()));
        Predicate<Row> hasASpace = row -> row.cell(0).contains(" ");
        List<Row> above = rows.getOrDefault(true, List.of());
        boolean setApart = above.stream().allMatch(row -> row.line() < header.line() - 1);
        boolean titled = above.stream().allMatch(hasASpace)
                && (setApart
                        || rows.getOrDefault(false, List.of()).stream().skip(1).noneMatch(hasASpace));
        if (Row.isUnused(header.cell(1)) && !titled) {
            throw new Problem(
                            file.place(header.line()),
                            Problem.quote(header.cell(0)) + " could be a test, or the header below a title",
                            "Start a title with #, or make name,nominal_ms the first line")
                    .refusal();
        }
    }
}
