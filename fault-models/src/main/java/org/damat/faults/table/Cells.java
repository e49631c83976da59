package org.damat.faults.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;

/** The cells of one row by column, read as the kinds of thing that they should be. Each refusal names its cell. */
public record Cells<C extends Titled>(TableHeader<C> header, Row row, Map<C, String> overrides) {
    /** The row as if that cell held this text. */
    public Cells<C> with(C column, String text) {
        Map<C, String> changed = new HashMap<>(overrides);
        changed.put(column, text);
        return new Cells<>(header, row, changed);
    }

    public String text(C column) {
        return overrides.getOrDefault(column, header.cell(row, column));
    }

    public boolean has(C column) {
        return !Row.isUnused(text(column));
    }

    public String required(C column, String fix) {
        if (!has(column)) {
            throw refusal(column, header.has(column) ? "has no value" : "the table has no such column", fix);
        }
        return text(column);
    }

    public Numeral numeral(C column, String fixIfMissing) {
        char separator = overrides.containsKey(column) ? ',' : header.separator();
        return Numeral.parse(required(column, fixIfMissing), separator, place(column));
    }

    public int whole(C column, int least, int greatest) {
        String fix = "Write a whole number from " + least + " to " + greatest;
        Numeral number = numeral(column, fix);
        double value = number.value().doubleValue();
        if (!number.isWhole() || value < least || value > greatest) {
            throw refusal(column, number + " is not allowed here", fix);
        }
        return number.value().intValue();
    }

    /** {@code others} are further words to suggest. */
    public <T> T word(C column, List<T> known, Function<T, String> spelling, String... others) {
        String typed = Spelling.plain(text(column));
        return known.stream()
                .filter(candidate -> Spelling.plain(spelling.apply(candidate)).equals(typed))
                .findFirst()
                .orElseThrow(() -> {
                    String fix = Spelling.suggest(
                            typed,
                            Stream.concat(known.stream().map(spelling), Stream.of(others))
                                    .toList());
                    return refusal(column, Problem.quote(required(column, fix)) + " is unknown", fix);
                });
    }

    /** Refuses the cell if it has a value, which would otherwise be ignored without a word. */
    public void forbid(C column, String why) {
        if (has(column)) {
            throw refusal(column, why, "Leave it empty");
        }
    }

    public String place(C column) {
        return header.place(row, column);
    }

    public BadInputException refusal(C column, String what, String fix) {
        return new Problem(place(column), what, fix).refusal();
    }
}
