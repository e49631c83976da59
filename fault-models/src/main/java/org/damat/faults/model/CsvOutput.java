package org.damat.faults.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.opencsv.CSVWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.faults.table.Numeral;
import org.damat.faults.wording.Text;

/** Writes CSV in which text stays text when a spreadsheet opens it. */
public final class CsvOutput {
    private static final Pattern FORMULA_START = Pattern.compile("\\s*[=+@-]");

    private CsvOutput() {}

    public static String of(List<String> titles, Stream<List<String>> rows) {
        return of(Stream.concat(Stream.of(titles), rows));
    }

    public static String of(Stream<List<String>> rows) {
        return of(rows, ',');
    }

    public static String of(Stream<List<String>> rows, char separator) {
        StringWriter text = new StringWriter();
        write(rows, separator, text);
        return text.toString();
    }

    /** For a table that is too large to hold as one text. */
    public static void write(List<String> titles, Stream<List<String>> rows, OutputStream out) throws IOException {
        CSVWriter writer = write(Stream.concat(Stream.of(titles), rows), ',', new OutputStreamWriter(out, UTF_8));
        if (writer.getException() != null) {
            throw writer.getException();
        }
        writer.flush();
    }

    private static CSVWriter write(Stream<List<String>> rows, char separator, Writer out) {
        CSVWriter writer = new CSVWriter(out, separator, '"', '"', "\n");
        rows.forEachOrdered(
                row -> writer.writeNext(row.stream().map(CsvOutput::asText).toArray(String[]::new), false));
        return writer;
    }

    public static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static String asText(String cell) {
        boolean formula = FORMULA_START.matcher(cell).lookingAt() && !Numeral.isNumber(cell);
        return (formula ? "'" : "") + Text.printable(cell);
    }
}
