package org.damat.workspace.harness;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** Translates CMake's regular expressions into those of bash. */
final class CMakePattern {
    /** An escaped character, a set in brackets, or any other character. */
    private static final Pattern PART = Pattern.compile("(?s)\\\\(.)|\\[\\^?]?[^]]*]|.");

    private static final String SPECIAL_IN_BASH = "\\.[()*+?{|^$";

    private CMakePattern() {}

    /** Nothing if bash would read it in another way. */
    static Optional<String> forBash(String pattern) {
        StringBuilder translated = new StringBuilder();
        for (Matcher part = PART.matcher(pattern); part.find(); ) {
            String escaped = part.group(1);
            String text = part.group();
            if (escaped != null) {
                // To CMake, \d is the letter d.
                translated.append(SPECIAL_IN_BASH.contains(escaped) ? text : escaped);
            } else if (text.equals("[")
                    || text.equals("\\")
                    || Strings.CS.containsAny(text.substring(1), "[:", "[.", "[=")) {
                return Optional.empty();
            } else {
                translated.append(text.equals("{") ? "\\{" : text);
            }
        }
        return Optional.of(translated.toString());
    }
}
