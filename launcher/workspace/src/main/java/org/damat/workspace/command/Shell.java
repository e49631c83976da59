package org.damat.workspace.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Writes text for a shell, so that it stays text. */
public final class Shell {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./+=:,@-]+");

    private Shell() {}

    /** The text as one word of bash that has only ASCII characters, and so reads the same in any locale. */
    public static String asciiWord(String text) {
        StringBuilder word = new StringBuilder("$'");
        for (byte each : text.getBytes(UTF_8)) {
            if (each >= ' ' && each != '\'' && each != '\\' && each != 0x7f) {
                word.append((char) each);
            } else {
                word.append("\\x").append(HexFormat.of().toHexDigits(each));
            }
        }
        return word.append('\'').toString();
    }

    /** The text as one word of a shell command. */
    public static String word(String text) {
        return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
