package org.damat.faults.problem;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Something wrong with the user's input: where it is, what was found and what to do. */
public record Problem(String where, String what, String fix) {
    public BadInputException refusal() {
        return new BadInputException(List.of(this));
    }

    /** The user's text, set off and cut to a length that fits a message. */
    public static String quote(String text) {
        return "'" + StringUtils.abbreviate(text, 60).replace('\n', ' ') + "'";
    }

    /** A path as the user would type it in the current folder. */
    public static String shownPath(Path file) {
        Path here = Path.of("").toAbsolutePath();
        return (file.startsWith(here) && !file.equals(here) ? here.relativize(file) : file).toString();
    }

    @Override
    public String toString() {
        return where + ": " + what + ". " + fix + ".";
    }
}
