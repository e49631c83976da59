package org.damat.workspace.discover;

import static java.util.stream.Collectors.toSet;

import com.opencsv.CSVWriterBuilder;
import com.opencsv.ICSVWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.damat.faults.problem.Problems;
import org.damat.faults.table.Row;
import org.damat.faults.table.TableFile;
import org.damat.workspace.harness.HarnessTest;
import org.damat.workspace.harness.Listing;
import org.damat.workspace.inputs.TestListHeader;
import org.damat.workspace.settings.Setting;

/**
 * The difference between the list of tests and the tests that the harness has. A row that the user has turned into a comment
 * counts as left out on purpose.
 *
 * @param added the tests that the list lacks
 * @param gone the rows whose tests the harness does not have
 */
public record TestListUpdate(TableFile file, List<HarnessTest> added, List<String> gone) {
    private static final String EMPTY_LIST = "name,nominal_ms,tags";
    private static final String GONE = "# No longer found: ";

    public static TestListUpdate ofNewList(Listing listing) {
        return new TestListUpdate(new TableFile(Setting.TESTS_LIST.standard(), EMPTY_LIST), listing.tests(), List.of());
    }

    public static TestListUpdate of(TableFile file, Listing listing) {
        TestListHeader header = TestListHeader.find(file);
        List<String> listed = file.rows(header.separator(), header.firstLine()).stream()
                .map(row -> row.cell(header.name()))
                .toList();
        Set<String> known = new HashSet<>(listed);
        for (String line : file.lines()) {
            if (line.strip().startsWith("#")) {
                // An ordinary comment may have a quote that is never closed.
                TableFile row = new TableFile("", line.strip().substring(1).strip());
                new Problems()
                        .attempt(() -> row.rows(header.separator(), 1))
                        .ifPresent(rows -> rows.forEach(each -> known.add(each.cell(header.name()))));
            }
        }
        Set<String> current = listing.tests().stream().map(HarnessTest::name).collect(toSet());
        return new TestListUpdate(
                file,
                listing.tests().stream()
                        .filter(test -> !known.contains(test.name()))
                        .toList(),
                listed.stream().filter(name -> !current.contains(name)).toList());
    }

    public List<String> addedNames() {
        return added.stream().map(HarnessTest::name).toList();
    }

    /** Every line of the user's stays. The row of a test that is gone becomes a comment, and new rows come last. */
    public String text() {
        TestListHeader header = TestListHeader.find(file);
        List<String> lines = new ArrayList<>(file.lines());
        Set<String> names = Set.copyOf(gone);
        for (Row row : file.rows(header.separator(), header.firstLine())) {
            if (names.contains(row.cell(header.name()))) {
                lines.set(row.line() - 1, GONE + lines.get(row.line() - 1));
            }
        }
        StringWriter text = new StringWriter().append(String.join("\n", lines)).append('\n');
        // Unlike a report, the list is read back, so a name that looks like a formula stays as it is.
        ICSVWriter writer =
                new CSVWriterBuilder(text).withSeparator(header.separator()).build();
        for (HarnessTest test : added) {
            String[] cells = new String[Math.max(header.width(), Math.max(header.name(), header.tags()) + 1)];
            Arrays.fill(cells, "");
            if (header.tags() >= 0) {
                cells[header.tags()] = String.join(" ", test.tags());
            }
            cells[header.name()] = test.name();
            writer.writeNext(cells, !test.name().matches("[\\w.].*"));
        }
        return text.toString();
    }
}
