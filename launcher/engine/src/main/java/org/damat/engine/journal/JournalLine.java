package org.damat.engine.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** One entry as a line of JSON. Its last member is a checksum of the text before it, so that any damage shows. */
public final class JournalLine {
    static final ObjectMapper JSON = JournalJson.mapper();
    private static final String CHECKSUM = ",\"crc\":\"";

    /** Of the keys that hold output of the user's programs, or text from the command line. */
    private static final Pattern STRING_VALUE =
            Pattern.compile("(?<=\"(?:logEnd|what|[A-Z_]{2,30}|the setting \\w{1,30})\":\")(?:[^\"\\\\]++|\\\\.)*+");

    private JournalLine() {}

    static byte[] of(Entry entry) {
        String body = StringUtils.chop(JSON.writeValueAsString(entry));
        return (body + ending(body) + "\n").getBytes(UTF_8);
    }

    /** Applies {@code edit} to each string value in {@code line}, and renews the checksum. A damaged line stays damaged. */
    public static String editStrings(String line, UnaryOperator<String> edit) {
        String body = StringUtils.substringBeforeLast(line, CHECKSUM);
        String edited =
                STRING_VALUE.matcher(body).replaceAll(value -> Matcher.quoteReplacement(edit.apply(value.group())));
        return edited + (line.startsWith(ending(body), body.length()) ? ending(edited) : line.substring(body.length()));
    }

    private static String ending(String body) {
        CRC32C checksum = new CRC32C();
        checksum.update(body.getBytes(UTF_8));
        return CHECKSUM + HexFormat.of().toHexDigits((int) checksum.getValue()) + "\"}";
    }

    /** Nothing if the line is torn or damaged. */
    static Optional<Entry> parse(String line, int format) {
        try {
            String body = StringUtils.substringBeforeLast(line, CHECKSUM);
            if (format > 1 && !line.startsWith(ending(body), body.length())) {
                return Optional.empty();
            }
            if (format == Started.FORMAT) {
                return Optional.ofNullable(JSON.readValue(line, Entry.class));
            }
            JsonNode tree = format == 1 ? Format1Lines.upgrade(JSON.readTree(line)) : JSON.readTree(line);
            return Optional.ofNullable(JSON.treeToValue(Format2Lines.upgrade(tree), Entry.class));
        } catch (JacksonException | IllegalArgumentException damaged) {
            return Optional.empty();
        }
    }
}
