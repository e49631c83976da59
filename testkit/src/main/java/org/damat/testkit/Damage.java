package org.damat.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Random damage to a valid input, for fuzzing our own parsers. */
public final class Damage {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"\\n]*\"|-?\\w+|(?s:.)");
    private static final List<String> ODD = List.of(
            "",
            "null",
            "-1",
            "0",
            "1",
            "64",
            "65",
            "-2147483648",
            "2147483647",
            "18446744073709551616",
            "1e999",
            "0x",
            "0.5",
            "[]",
            "{}",
            "\"\"",
            "\"",
            "true",
            ",",
            ";",
            "\n",
            "\0",
            "\ufeff",
            "[",
            "]",
            " and ",
            " or ",
            "..",
            "%",
            "9".repeat(500),
            "[".repeat(2000));

    private Damage() {}

    /** A few tokens are replaced, by odd ones or by others of the text. */
    public static String done(String text, long seed) {
        Random random = new Random(seed);
        List<String> tokens =
                TOKEN.matcher(text).results().map(MatchResult::group).collect(Collectors.toCollection(ArrayList::new));
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int at = random.nextInt(tokens.size());
            // Most damage to punctuation is refused at once, and shows nothing behind the first check.
            for (int tries = 0; tries < 4 && !tokens.get(at).matches("(?s).*\\w.*"); tries++) {
                at = random.nextInt(tokens.size());
            }
            List<String> from = random.nextBoolean() ? ODD : tokens;
            tokens.set(at, from.get(random.nextInt(from.size())));
        }
        return String.join("", tokens);
    }
}
