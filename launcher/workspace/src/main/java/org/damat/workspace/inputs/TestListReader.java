package org.damat.workspace.inputs;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.table.Numeral;
import org.damat.faults.table.RequirementIds;
import org.damat.faults.table.Row;
import org.damat.faults.table.TableFile;

/** Reads tests.csv, or refuses it with all of its problems. */
public final class TestListReader {
    public static final int MAX_NAME_LENGTH = 4000;

    private static final int MAX_TESTS = 100_000;

    private static final long MAX_MILLIS = Duration.ofDays(365).toMillis();
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("[\\x00\\n\\ufffd]");

    private final TableFile file;
    private final TestListHeader header;

    private TestListReader(TableFile file) {
        this.file = file;
        this.header = TestListHeader.find(file);
    }

    public static List<TestCase> read(TableFile file) {
        return new TestListReader(file).tests();
    }

    /** By the name of a test, the ids in its Requirement column. Tests that have none are left out. */
    public static Map<String, List<String>> requirements(TableFile file) {
        TestListHeader header = TestListHeader.find(file);
        Map<String, String> cells = new LinkedHashMap<>();
        if (header.requirement() >= 0) {
            for (Row row : file.rows(header.separator(), header.firstLine())) {
                header.listCells(row, header.requirement())
                        .forEach(cell -> cells.merge(row.cell(header.name()), cell, (one, other) -> one + "," + other));
            }
        }
        Map<String, List<String>> ids = new LinkedHashMap<>();
        cells.forEach((test, cell) -> ids.put(test, RequirementIds.in(cell)));
        ids.values().removeIf(List::isEmpty);
        return ids;
    }

    private List<TestCase> tests() {
        List<Row> rows = file.rows(header.separator(), header.firstLine());
        if (rows.isEmpty()) {
            throw new Problem(file.name(), "lists no test", "Add a line for each: name,nominal_ms").refusal();
        }
        if (rows.size() > MAX_TESTS) {
            throw new Problem(file.name(), "lists more than " + MAX_TESTS + " tests", "Split the list").refusal();
        }
        Problems problems = new Problems();
        possibleTitle(rows).ifPresent(problems::add);
        Map<String, TestCase> tests = new LinkedHashMap<>();
        for (Row row : rows) {
            // A test that is listed twice is still one test.
            problems.attempt(() -> new TestCase(name(row), millis(row), tags(row)))
                    .ifPresent(test -> tests.putIfAbsent(test.name(), test));
        }
        problems.refuseIfAny();
        List<TestCase> list = List.copyOf(tests.values());
        if (endsInATotal(list)) {
            String where = file.place(rows.getLast().line());
            throw new Problem(where, "this looks like a totals row, not a test", "Remove it").refusal();
        }
        return list;
    }

    /** Any text can be a test's name. So in a list with no header, a title can be recognised only by how it looks. */
    private Optional<Problem> possibleTitle(List<Row> rows) {
        Row first = rows.getFirst();
        boolean setApart = !header.present()
                && rows.size() > 1
                && first.cell(1).isEmpty()
                && rows.get(1).line() > first.line() + 1
                && rows.stream().skip(1).allMatch(row -> Numeral.isNumber(row.cell(1)));
        String what = Problem.quote(first.cell(0)) + " could be a title or a test without a time";
        String fix = "Start a title with #, or put the header name,nominal_ms above the first test";
        return setApart ? Optional.of(new Problem(file.place(first.line()), what, fix)) : Optional.empty();
    }

    private static boolean endsInATotal(List<TestCase> tests) {
        TestCase last = tests.getLast();
        long all = tests.stream().mapToLong(TestCase::nominalMillis).sum();
        return last.name().matches("(?i)(grand )?(totals?|sum):?") && all > 0 && all == 2 * last.nominalMillis();
    }

    private String name(Row row) {
        String name = row.cell(header.name());
        String where = file.place(row.line());
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            throw new Problem(where, "the test's name is missing or too long", "Give it 1 to 4000 characters")
                    .refusal();
        }
        if (NOT_IN_A_NAME.matcher(name).find()) {
            String what = "the name holds a line break, a NUL or bytes that are not UTF-8";
            throw new Problem(where, what, "Remove them, or save the list as CSV in UTF-8").refusal();
        }
        return name;
    }

    private List<String> tags(Row row) {
        return header.listCells(row, header.tags())
                .filter(cell -> !Row.isUnused(cell))
                .flatMap(cell -> Stream.of(StringUtils.split(cell, " ,;|\t\n")))
                .toList();
    }

    private long millis(Row row) {
        String cell = row.cell(header.time());
        if (Row.isUnused(cell)) {
            return 0;
        }
        String where = file.place(row.line()) + ", column nominal_ms";
        String fix = "Write the test's usual milliseconds or nothing, and quote a name that holds a separator";
        if (!Numeral.isNumber(cell)) {
            throw new Problem(where, Problem.quote(cell) + " is not a number", fix).refusal();
        }
        if (header.time() + 1 >= header.width() && Numeral.isNumber(row.cell(header.time() + 1))) {
            throw new Problem(where, "there are two numbers, as if a thousands separator split one", fix).refusal();
        }
        // No test is timed to the microsecond, so three digits after a point are as likely to be thousands.
        double millis = Numeral.parse(cell, cell.contains(",") ? ',' : ';', where)
                .value()
                .doubleValue();
        if (millis < 0 || millis > MAX_MILLIS) {
            throw new Problem(where, cell + " is not between 0 and a year", fix).refusal();
        }
        return (long) Math.ceil(millis);
    }
}
