package org.damat.probes.source;

import java.util.ArrayList;
import java.util.List;

/** What stands between the parentheses of a call or declaration in C or Java. */
public final class Arguments {
    private Arguments() {}

    /** At the commas that are in no brackets. */
    public static List<String> split(String text) {
        return split(text, ',');
    }

    /** At that separator, where it is in no brackets. */
    public static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            depth += "([{".indexOf(next) >= 0 ? 1 : ")]}".indexOf(next) >= 0 ? -1 : 0;
            if (next == separator && depth == 0) {
                parts.add(text.substring(start, at).strip());
                start = at + 1;
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }
}
