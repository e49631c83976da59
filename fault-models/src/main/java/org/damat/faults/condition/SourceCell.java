package org.damat.faults.condition;

import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.table.Cells;
import org.damat.faults.table.Numeral;
import org.damat.faults.table.Titled;

/**
 * The cell that a condition or a list stands in.
 *
 * @param separator of its table, which tells the decimal mark to expect
 * @param form the advice for text that cannot be read
 */
public record SourceCell(String place, char separator, String form) {
    public static <C extends Titled> SourceCell of(Cells<C> cells, C column, String form) {
        return new SourceCell(cells.place(column), cells.header().separator(), form);
    }

    public Numeral number(String text) {
        if (!Numeral.isNumber(text.replace('\u2212', '-'))) {
            throw refusal(Problem.quote(text) + " is not a number");
        }
        return Numeral.parse(text, separator, place);
    }

    public BadInputException refusal(String what) {
        return refusal(what, form);
    }

    public BadInputException refusal(String what, String fix) {
        return new Problem(place, what, fix).refusal();
    }
}
