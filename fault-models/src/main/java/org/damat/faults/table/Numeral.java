package org.damat.faults.table;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.damat.faults.problem.Problem;

/** An exact number from a table, and whether it was written in hex. */
public record Numeral(BigDecimal value, boolean hex, String text) {
    /** Follows a number of which a spreadsheet has lost digits. */
    static final String ROUNDED = " (rounded by the sheet)";

    private static final Pattern HEX = Pattern.compile("([+-]?)0[xX](\\p{XDigit}{1,64})");
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(\\d{1,400}([.,]\\d{0,400})?|[.,]\\d{1,400})([eE][+-]?\\d{1,3})?");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final int LONGEST_PLAIN_FORM = 30;

    public static boolean isNumber(String text) {
        return HEX.matcher(text).matches() || DECIMAL.matcher(text).matches();
    }

    /** Reads a cell of a table with that separator, which tells the decimal mark to expect. */
    public static Numeral parse(String typed, char separator, String where) {
        String text = typed.replace('\u2212', '-');
        Matcher hex = HEX.matcher(text);
        if (hex.matches()) {
            BigDecimal value = new BigDecimal(new BigInteger(hex.group(1) + hex.group(2), 16));
            return new Numeral(value, true, hex.group(1).replace("+", "") + "0x" + hex.group(2));
        }
        if (!DECIMAL.matcher(text).matches()) {
            String fix = text.endsWith(ROUNDED)
                    ? "Enter it again, as text"
                    : "Write it like 1200, -3, 2.5 or 0x1F, with no unit or thousands separator";
            throw new Problem(where, Problem.quote(text) + " is not a number", fix).refusal();
        }
        if (isAmbiguous(text, separator)) {
            String what = Problem.quote(text) + " has either a thousands separator or a decimal mark";
            String fix = "Write " + text.replaceAll("[.,]", "") + " for the first or " + text + "0 for the second";
            throw new Problem(where, what, fix).refusal();
        }
        BigDecimal value = new BigDecimal(text.replace(',', '.')).stripTrailingZeros();
        return new Numeral(value, false, plain(value));
    }

    /** The standard spelling of a number: decimal, with an exponent only where it would be very long. */
    public static String plain(BigDecimal number) {
        BigDecimal value = number.stripTrailingZeros();
        String plain = value.toPlainString();
        return plain.length() <= LONGEST_PLAIN_FORM ? plain : value.toString();
    }

    private static boolean isAmbiguous(String text, char separator) {
        boolean usualMark = text.contains(",") == (separator == ';');
        boolean roundThousand = separator != ',' && text.endsWith("000");
        return MAYBE_THOUSANDS.matcher(text).matches() && (!usualMark || roundThousand);
    }

    /** Whether it is in hex, has no sign, and has a digit for every four of that many bits. */
    public boolean spellsOut(int bits) {
        return hex && text.startsWith("0x") && text.length() == "0x".length() + bits / 4;
    }

    /** The same spelling, for another number. */
    public Numeral meaning(BigDecimal other) {
        return new Numeral(other.stripTrailingZeros(), hex, text);
    }

    public boolean isWhole() {
        return value.scale() <= 0;
    }

    @Override
    public String toString() {
        return text;
    }
}
