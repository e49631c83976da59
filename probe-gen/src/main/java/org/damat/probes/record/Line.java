package org.damat.probes.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One line that a probe wrote, as the runtime's lines.h describes it. Its words are in hex. */
public record Line(Kind kind, List<String> words) {
    /** What a line tells, and the letter that the runtimes write for it. */
    public enum Kind {
        IDENTITY('I'),
        COUNT('N'),
        FIRST_CHANGE('F'),
        DIED_IN_PROBE('D'),
        CALLS('C'),
        WOULD_APPLY('W'),
        VALUES('V'),
        SAMPLE('S'),
        TRANSITION('T'),
        FUZZED_MESSAGE('B'),
        FAILED_ASSERTION('A'),
        SIGNAL('X'),
        STACK_FRAME('K'),
        EXCEPTION('E');

        private final char letter;

        Kind(char letter) {
            this.letter = letter;
        }
    }

    static final String MARK = "@damat ";

    private static final Pattern FORM = Pattern.compile("([A-Z][ 0-9a-f]*) ([0-9a-f]{1,2})\\.");

    /** From the text behind the mark. A line that was garbled on its way is none. */
    static Optional<Line> parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.lookingAt() || (form.group(1).hashCode() & 0xFF) != Integer.parseInt(form.group(2), 16)) {
            return Optional.empty();
        }
        List<String> words = List.of(form.group(1).split(" ", -1));
        return Stream.of(Kind.values())
                .filter(kind -> kind.letter == text.charAt(0))
                .findFirst()
                .map(kind -> new Line(kind, words.subList(1, words.size())));
    }

    /** Zero where the line has no such number. */
    public long number(int at) {
        String word = word(at);
        return word.length() > 2 * Long.BYTES ? 0 : HexFormat.fromHexDigitsToLong(word);
    }

    public byte[] bytes(int at) {
        String word = word(at);
        return HexFormat.of().parseHex(word, 0, word.length() / 2 * 2);
    }

    public String text(int at) {
        return new String(bytes(at), UTF_8);
    }

    private String word(int at) {
        return at < words.size() ? words.get(at) : "";
    }
}
