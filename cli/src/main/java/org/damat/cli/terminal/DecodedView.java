package org.damat.cli.terminal;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.damat.faults.wording.Text;
import org.damat.probes.decode.Decoded;
import org.damat.reports.wording.DecodedFields;

/** Shows messages as tables of fields. */
public record DecodedView(Terminal terminal) {
    /** {@code origin} says where the message is from, or is empty. */
    public void print(Decoded message, int length, String origin) {
        String name = message.layout().name();
        terminal.heading(
                (message.parses() ? name + ", " : "No layout matches; " + name + " is the nearest. The message has ")
                        + Text.count(length, "byte")
                        + origin);
        List<List<String>> rows = DecodedFields.rows(message);
        int width = Stream.concat(Stream.of(DecodedFields.TITLES), rows.stream())
                .mapToInt(row -> row.get(2).length())
                .max()
                .orElseThrow();
        if (!rows.isEmpty()) {
            terminal.styled(terminal.style(Terminal.Style.DIM, line(DecodedFields.TITLES, width)));
        }
        rows.forEach(row -> terminal.line(line(row, width)));
        DecodedFields.outcome(message, length).ifPresent(terminal::line);
    }

    private static String line(List<String> cells, int width) {
        return ("%6s  %6s  %-" + width + "s  %s").formatted(cells.toArray()).stripTrailing();
    }

    /** For a message that cannot be decoded, with the reason. */
    public void printBytes(String heading, byte[] bytes) {
        terminal.heading(heading);
        terminal.line("  " + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes));
    }
}
