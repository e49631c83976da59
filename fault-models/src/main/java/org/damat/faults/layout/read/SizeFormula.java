package org.damat.faults.layout.read;

import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.condition.SourceCell;
import org.damat.faults.layout.Scaling;
import org.damat.faults.problem.Problem;

/**
 * A name with some arithmetic, as Count and Measures have it: (name * factor + addend) / divisor.
 *
 * @param name of a field or, in Measures, of a range
 */
record SizeFormula(String name, long factor, long addend, long divisor) {
    private static final int LARGEST = 1 << 20;
    private static final String STEP = "[-+*/]\\d{1,6}";
    private static final String NAME = "[A-Za-z_][\\w.]*";
    private static final Pattern STEPS = Pattern.compile(STEP);
    private static final Pattern AROUND_SIGNS = Pattern.compile(" ?([-+*/()]|\\.\\.) ?");
    private static final Pattern FACTOR_FIRST = Pattern.compile("(?<![\\w.])(\\d{1,6})\\*(" + NAME + ")");

    /** Multiplying and dividing come before adding, so the order of writing is that of working. */
    private static final String ARITHMETIC = "(?:[*/]\\d{1,6}){0,2}(?:[-+]\\d{1,6}){0,2}";

    private static final Pattern FORM =
            Pattern.compile("(?:(?<bare>%1$s)|\\((?<inner>%1$s)%2$s\\))%2$s".formatted(NAME, ARITHMETIC));

    static SizeFormula read(String typed, SourceCell cell) {
        String tight = AROUND_SIGNS.matcher(StringUtils.normalizeSpace(typed)).replaceAll("$1");
        String text = FACTOR_FIRST.matcher(tight).replaceFirst("$2*$1");
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw cell.refusal(Problem.quote(typed) + " cannot be read");
        }
        SizeFormula formula =
                new SizeFormula(Objects.requireNonNullElse(form.group("bare"), form.group("inner")), 1, 0, 1);
        for (MatchResult step : STEPS.matcher(text).results().toList()) {
            formula = formula.then(
                    step.group().charAt(0), Long.parseLong(step.group().substring(1)));
            if (formula.factor * formula.divisor == 0 || formula.largestNumber() > LARGEST) {
                throw cell.refusal(Problem.quote(typed) + " scales by 0, or by more than " + LARGEST);
            }
        }
        return formula;
    }

    private long largestNumber() {
        return Math.max(Math.abs(addend), Math.max(factor, divisor));
    }

    private SizeFormula then(char sign, long number) {
        return switch (sign) {
            case '*' -> new SizeFormula(name, factor * number, addend * number, divisor);
            case '/' -> new SizeFormula(name, factor, addend, divisor * number);
            default -> new SizeFormula(name, factor, addend + (sign == '+' ? number : -number) * divisor, divisor);
        };
    }

    /** For Count, where the formula gives the size. */
    Scaling scaling() {
        return new Scaling((int) factor, (int) addend, (int) divisor);
    }

    /** For Measures, where the formula gives the field's value from the size. */
    Scaling inverse() {
        return new Scaling((int) divisor, (int) -addend, (int) factor);
    }
}
