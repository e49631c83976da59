package org.damat.faults.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.opencsv.ICSVParser;
import com.opencsv.RFC4180ParserBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ss.util.CellAddress;
import org.damat.faults.problem.Problem;

/** A UTF-8 text file that holds a table, before its separator is known. */
public final class TableFile {
    /** A comma comes last, because the other two leave it free to be a decimal mark. */
    public static final List<Character> SEPARATORS = List.of('\t', ';', ',');

    private static final int MAX_MEGABYTES = 32;
    private static final int MAX_LINES = 500_000;
    private static final int MAX_LINES_IN_A_ROW = 100;
    /** A "#" starts a comment, but not in a spreadsheet's error value or as the title of a column of row numbers. */
    private static final Pattern NOT_A_ROW = Pattern.compile(
            "\\s*(#(?!N/A|NAME\\?|(REF|VALUE|DIV/0|NUM|NULL)!|[,;\t]\\w)|```|\"?sep=.\"?\\s*$|\"#[^\"]*\"[,;\t]+$)");

    private static final String SPACES = " \t\r\n\u00a0\u202f\u3000";

    private final String name;
    private final String sheet;
    private final List<String> lines;

    /** {@code sheet} is empty unless the text was taken from a workbook. */
    public TableFile(String name, String sheet, String text) {
        this.name = name;
        this.sheet = sheet;
        this.lines = StringUtils.stripStart(text, "\ufeff")
                .lines()
                .limit(MAX_LINES + 1L)
                .toList();
        if (lines.size() > MAX_LINES) {
            throw new Problem(name, "has more than " + MAX_LINES + " lines", "Split it").refusal();
        }
    }

    public TableFile(String name, String text) {
        this(name, "", text);
    }

    /** Reads the file; {@code setting} is the one that names it, for the advice when it is missing. */
    public static TableFile read(Path file, String setting) {
        return new TableFile(Problem.shownPath(file), new String(bytes(file, setting, MAX_MEGABYTES), UTF_8));
    }

    public static byte[] bytes(Path file, String setting, int mostMegabytes) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(mostMegabytes << 20);
            if (in.read() >= 0) {
                throw new Problem(Problem.shownPath(file), "is larger than " + mostMegabytes + " MB", "Split it")
                        .refusal();
            }
            return bytes;
        } catch (IOException failure) {
            String what = Files.exists(file) ? "cannot be read" : "does not exist";
            throw new Problem(Problem.shownPath(file), what, "Set " + setting + " to a file that you can read")
                    .refusal();
        }
    }

    public String sheet() {
        return sheet;
    }

    public String name() {
        return name;
    }

    public List<String> lines() {
        return lines;
    }

    public String text() {
        return String.join("\n", lines) + "\n";
    }

    public String place(int line) {
        return sheet.isEmpty() ? name + ":" + line : name + ", sheet " + sheet + ", row " + line;
    }

    /** {@code position} counts columns from 0, and is negative for one that the table lacks. */
    public String place(int line, int position) {
        return sheet.isEmpty() || position < 0
                ? place(line)
                : name + ", sheet " + sheet + ", cell " + new CellAddress(line - 1, position);
    }

    /** Each line split on its own: enough to look for a header, and safe with the wrong separator. */
    public Stream<Row> glance(char separator) {
        return IntStream.range(0, lines.size())
                .filter(index -> !isComment(index))
                .mapToObj(index -> row(index, Arrays.asList(splitLine(lines.get(index), separator))))
                .filter(TableFile::hasContent);
    }

    /** The rows that hold something, from that line on. A quoted cell may run over several lines. */
    public List<Row> rows(char separator, int firstLine) {
        ICSVParser parser = new RFC4180ParserBuilder().withSeparator(separator).build();
        List<Row> rows = new ArrayList<>();
        for (int index = firstLine - 1; index < lines.size(); index++) {
            if (isComment(index)) {
                continue;
            }
            int start = index;
            List<String> cells = new ArrayList<>(parse(parser, index));
            while (parser.isPending()) {
                if (++index == lines.size() || index - start > MAX_LINES_IN_A_ROW) {
                    throw new Problem(place(start + 1), "a quote is never closed", "Close it or remove it").refusal();
                }
                cells.addAll(parse(parser, index));
            }
            rows.add(row(start, cells));
        }
        return rows.stream().filter(TableFile::hasContent).toList();
    }

    private List<String> parse(ICSVParser parser, int index) {
        try {
            return Arrays.asList(parser.parseLineMulti(lines.get(index)));
        } catch (IOException malformed) {
            throw new Problem(place(index + 1), "is not a CSV row", "Check its quotes").refusal();
        }
    }

    private static String[] splitLine(String line, char separator) {
        return StringUtils.splitPreserveAllTokens(StringUtils.remove(line, '"'), separator);
    }

    private boolean isComment(int index) {
        return NOT_A_ROW.matcher(lines.get(index)).lookingAt();
    }

    private static Row row(int index, List<String> cells) {
        return new Row(
                index + 1,
                cells.stream().map(cell -> StringUtils.strip(cell, SPACES)).toList());
    }

    private static boolean hasContent(Row row) {
        return row.cells().stream().anyMatch(cell -> !cell.isEmpty());
    }
}
