package org.damat.faults.wording;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Makes the user's text fit to show. */
public final class Text {

    private static final Pattern COLOUR_CODE = Pattern.compile("\u001b(\\[[0-9;?]*[A-Za-z]|\\(B)");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\ufffe\\uffff&&[^\\n\\t]]");

    private Text() {}

    /** The text without what would steer a terminal or break XML. Line ends and tabs stay. */
    public static String printable(String text) {
        // Reports ask this of millions of texts, nearly all of which are plain.
        if (StringUtils.isAsciiPrintable(text)) {
            return text;
        }
        String plain = COLOUR_CODE.matcher(text).replaceAll("").replace("\r\n", "\n");
        return UNPRINTABLE.matcher(plain).replaceAll("\ufffd");
    }

    /** "1 test", "2 tests". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** The first few of the names, and how many more there are. */
    public static String some(List<String> names, int most) {
        String shown = String.join(", ", names.subList(0, Math.min(most, names.size())));
        return names.size() > most ? shown + " and " + (names.size() - most) + " more" : shown;
    }
}
