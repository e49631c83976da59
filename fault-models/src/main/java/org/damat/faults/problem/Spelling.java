package org.damat.faults.problem;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.damat.faults.wording.Text;

/** Matches what people type to the words that we know. */
public final class Spelling {
    private static final int MOST_LISTED = 40;
    private static final Pattern FILLER = Pattern.compile("[\\s_/-]");
    private static final LevenshteinDistance DISTANCE = new LevenshteinDistance(2);

    private Spelling() {}

    /** The word without letter case, spaces and the signs that join words. */
    public static String plain(String word) {
        String joined =
                StringUtils.isAlphanumeric(word) ? word : FILLER.matcher(word).replaceAll("");
        return joined.toLowerCase(Locale.ROOT);
    }

    /** Advice for an unknown word: the nearest known one if any is near, or else all of them. */
    public static String suggest(String typed, List<String> known) {
        String all = "Use one of " + Text.some(known, MOST_LISTED);
        return known.stream()
                .filter(word -> distance(typed, word) >= 0)
                .min(Comparator.comparingInt(word -> distance(typed, word)))
                .map(word -> "Did you mean " + word + "? " + all)
                .orElse(all);
    }

    /** One letter is added, missing or wrong, or two are swapped. A short word has too many such neighbours. */
    public static boolean isSlipFor(String typed, String word) {
        String these = plain(typed);
        int at = StringUtils.indexOfDifference(these, plain(word));
        boolean swapped = at >= 0
                && at + 1 < these.length()
                && plain(word)
                        .equals(these.substring(0, at)
                                + these.charAt(at + 1)
                                + these.charAt(at)
                                + these.substring(at + 2));
        return word.length() > 3 && (swapped || DISTANCE.apply(these, plain(word)) == 1);
    }

    /** Swapped letters are the nearest slip of all; -1 stands for far apart. */
    private static int distance(String typed, String word) {
        char[] these = plain(typed).toCharArray();
        char[] those = plain(word).toCharArray();
        Arrays.sort(these);
        Arrays.sort(those);
        return Arrays.equals(these, those) ? 0 : DISTANCE.apply(plain(typed), plain(word));
    }
}
