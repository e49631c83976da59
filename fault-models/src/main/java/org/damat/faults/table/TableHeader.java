package org.damat.faults.table;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.problem.Spelling;

/** The header row of a table: which separator it uses and where each column is. */
public record TableHeader<C extends Titled>(TableFile file, char separator, Row row, Map<C, Integer> positions) {
    private static final int TITLES_THAT_MAKE_A_HEADER = 3;
    private static final int ROWS_TO_LOOK_AT = 100;
    private static final int MAX_ROWS = 200_000;

    private static final int TITLES_SHOWN = 11;

    /** The table in a CSV file, or on the one sheet of a workbook that has such a header. */
    public static <C extends Titled> TableFile open(Path file, String setting, List<C> columns, List<C> required) {
        boolean workbook = file.toString().toLowerCase(Locale.ROOT).matches(".*\\.xls[xm]");
        return workbook
                ? Sheets.onlyOne(
                        file,
                        setting,
                        columns.stream().limit(2).map(Titled::title).collect(joining(", ")),
                        sheet -> look(sheet, columns, required).isPresent())
                : TableFile.read(file, setting);
    }

    public static <C extends Titled> TableHeader<C> find(TableFile file, List<C> columns, List<C> required) {
        String titles = columns.stream().limit(TITLES_SHOWN).map(Titled::title).collect(joining(","));
        String fix = "Save the table as CSV in UTF-8 or as .xlsx, starting with " + titles;
        TableHeader<C> header = look(file, columns, required)
                .orElseThrow(() -> new Problem(file.place(1), "there is no header row", fix).refusal());
        Problems problems = new Problems();
        String where = file.place(header.row.line());
        for (C column : columns) {
            int count = placesOf(column, header.row).size();
            if (count > 1) {
                problems.add(new Problem(where, "there are two " + column.title() + " columns", "Rename one"));
            } else if (count == 0 && required.contains(column)) {
                String remedy = header.slipFor(column)
                        .map(typed -> "If " + Problem.quote(typed) + " is meant, correct that cell")
                        .orElse("Add it to the header, which has "
                                + Problem.quote(String.join(",", header.row.cells())));
                problems.add(new Problem(where, "there is no " + column.title() + " column", remedy));
            } else if (count == 0) {
                header.slipFor(column)
                        .ifPresent(typed -> problems.add(new Problem(
                                where,
                                "the column " + Problem.quote(typed) + " would be ignored",
                                "Did you mean " + column.title()
                                        + "? If it is a column of your own, name it otherwise")));
            }
        }
        problems.refuseIfAny();
        return header;
    }

    public static <C extends Titled> Optional<TableHeader<C>> look(TableFile file, List<C> columns, List<C> required) {
        Map<String, C> byTitle =
                columns.stream().collect(toMap(column -> Spelling.plain(column.title()), column -> column));
        return TableFile.SEPARATORS.stream()
                .flatMap(separator -> file.glance(separator)
                        .limit(ROWS_TO_LOOK_AT)
                        .filter(row -> isHeader(row, byTitle, required))
                        .limit(1)
                        .map(found -> of(
                                file,
                                separator,
                                file.rows(separator, found.line()).get(0),
                                columns)))
                .findFirst();
    }

    private static <C> boolean isHeader(Row row, Map<String, C> byTitle, List<C> required) {
        List<C> known = row.cells().stream()
                .flatMap(title -> Stream.ofNullable(byTitle.get(Spelling.plain(title))))
                .toList();
        return known.size() >= TITLES_THAT_MAKE_A_HEADER || known.containsAll(required);
    }

    private static <C extends Titled> TableHeader<C> of(TableFile file, char separator, Row row, List<C> columns) {
        Map<C, Integer> positions = new LinkedHashMap<>();
        columns.forEach(column -> placesOf(column, row).forEach(place -> positions.put(column, place)));
        return new TableHeader<>(file, separator, row, positions);
    }

    /** Further columns are allowed, so a slip of one letter would silently change what the rows mean. */
    private Optional<String> slipFor(C column) {
        return IntStream.range(0, row.cells().size())
                .filter(place -> !positions.containsValue(place))
                .mapToObj(row::cell)
                .filter(title -> Spelling.isSlipFor(title, column.title()))
                .findFirst();
    }

    private static List<Integer> placesOf(Titled column, Row row) {
        List<String> titles = column.spellings().stream().map(Spelling::plain).toList();
        return IntStream.range(0, row.cells().size())
                .filter(place -> titles.contains(Spelling.plain(row.cell(place))))
                .boxed()
                .toList();
    }

    /** The rows below. One that repeats the header, as in tables pasted together, is passed over. */
    public List<Cells<C>> body(Problems problems) {
        List<Row> rows = file.rows(separator, row.line()).stream()
                .filter(other -> !other.cells().equals(row.cells()))
                .toList();
        if (rows.isEmpty()) {
            throw new Problem(file.place(row.line()), "there are no rows below the header", "Add some").refusal();
        }
        if (rows.size() > MAX_ROWS) {
            throw new Problem(file.place(row.line()), "there are more than " + MAX_ROWS + " rows", "Split the table")
                    .refusal();
        }
        int width = row.cells().size();
        boolean allEndInASeparator = rows.stream().allMatch(each -> each.cells().size() > width);
        List<Cells<C>> body = new ArrayList<>();
        for (Row each : rows) {
            List<String> surplus = each.cells().stream().skip(width).toList();
            if (surplus.isEmpty() || (allEndInASeparator && surplus.stream().allMatch(String::isEmpty))) {
                body.add(new Cells<>(this, each, Map.of()));
            } else {
                problems.add(new Problem(
                        file.place(each.line()),
                        "the row has " + each.cells().size() + " cells and the header " + width,
                        "Remove the extra ones; a separator inside a number or a text splits it"));
            }
        }
        return body;
    }

    public boolean has(C column) {
        return positions.containsKey(column);
    }

    public String cell(Row of, C column) {
        return of.cell(positions.getOrDefault(column, -1));
    }

    public String place(Row of, C column) {
        return file.place(of.line(), positions.getOrDefault(column, -1)) + ", column " + column.title();
    }
}
