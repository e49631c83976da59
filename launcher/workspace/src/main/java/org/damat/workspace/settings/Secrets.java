package org.damat.workspace.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.workspace.files.Workspace;

/** Masks the passwords, tokens and keys that a workspace's environment and scripts hold. */
public final class Secrets {
    private static final String MASK = "[masked]";

    /** A shorter value would match ordinary output. In a script it is still masked where it is assigned. */
    private static final int MIN_LENGTH = 6;

    private static final String NAME = "(?i:(?:\\w*_)?(?:\\w*(?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|APIKEY)S?"
            + "|KEY|PASS|PSK|PAT|AUTH|CREDENTIALS?|LICEN[CS]E)(?:_(?:\\d+|VALUE|HEX|BASE64|B64|BASE))?)";
    private static final Pattern SECRET_NAME = Pattern.compile(NAME);
    private static final String SHELL_WORD = "((?:\"(?:[^\"\\\\]|\\\\.)*+\"|'[^']*+'|\\$\\([^)]*+\\)|[^\\s;\"'])++)";

    /** An assignment, an option or a header with a secret, which is group 1. */
    private static final Pattern SECRET_IN_SCRIPT =
            Pattern.compile("(?:(?<![\\w$])" + NAME + "=|(?i:--(?:password|token) +))" + SHELL_WORD);

    private static final Pattern SECRET_IN_TEXT =
            Pattern.compile("(?:://[^\\s/:@]*:(?=[^\\s/@]+@)|\\bBearer )([^\\s/@\"']+)");
    private static final Pattern REFERENCE = Pattern.compile("\"?\\$(?:\\{?\\w+}?|\\((?!echo|printf).*\\))\"?");

    /** What a credential with any name looks like: a long word of letters and digits that is no path or option. */
    private static final Pattern RANDOM_WORD = Pattern.compile("(?=.*\\d.*\\d.*\\d)(?=.*[A-Za-z])\\w[\\w+=-]{19,}");

    /** In ISO 8859-1, so that they match the bytes of any text. The longest comes first, since one may contain another. */
    private final List<String> encodedValues;

    private Secrets(Stream<String> values) {
        this.encodedValues = values.filter(value -> value.length() >= MIN_LENGTH)
                .flatMap(Secrets::getSpellings)
                .map(value -> new String(value.getBytes(UTF_8), ISO_8859_1))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    public static Secrets of(Settings settings) throws IOException {
        List<String> values = new ArrayList<>();
        settings.environment().forEach((name, value) -> {
            if (SECRET_NAME.matcher(name).matches() && !(value.startsWith("/") && new File(value).exists())) {
                values.addAll(value.lines().map(String::strip).toList());
            }
            values.addAll(findLiterals(SECRET_IN_TEXT, value));
        });
        settings.exports().values().stream()
                .filter(RANDOM_WORD.asMatchPredicate())
                .forEach(values::add);
        List<String> texts = new ArrayList<>(settings.flags().values());
        for (String script : Workspace.SCRIPTS) {
            if (settings.workspace().has(script)) {
                texts.add(new String(
                        Files.readAllBytes(settings.workspace().root().resolve(script)), UTF_8));
            }
        }
        for (String text : texts) {
            values.addAll(findLiterals(SECRET_IN_SCRIPT, text));
            values.addAll(findLiterals(SECRET_IN_TEXT, text));
        }
        return new Secrets(values.stream());
    }

    private static List<String> findLiterals(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> match.group(1))
                .filter(value -> !REFERENCE.matcher(value).matches())
                .map(value -> StringUtils.strip(value, "\"'"))
                .toList();
    }

    /** Returns {@code value} as it is, and as JSON, XML and CSV spell it. */
    private static Stream<String> getSpellings(String value) {
        return Stream.of(
                value,
                value.replace("\\", "\\\\").replace("\"", "\\\""),
                value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
                value.replace("\"", "\"\""));
    }

    public byte[] mask(byte[] bytes) {
        if (encodedValues.isEmpty()) {
            return bytes;
        }
        String text = new String(bytes, ISO_8859_1);
        for (String value : encodedValues) {
            text = text.replace(value, MASK);
        }
        return text.getBytes(ISO_8859_1);
    }

    public String mask(String text) {
        return new String(mask(text.getBytes(UTF_8)), UTF_8);
    }

    /** Also masks each assignment of a secret, however the script quotes or composes its value. */
    public byte[] maskScript(byte[] script) {
        String text = SECRET_IN_SCRIPT.matcher(new String(script, ISO_8859_1)).replaceAll(match -> {
            String prefix = match.group().substring(0, match.start(1) - match.start());
            return Matcher.quoteReplacement(
                    REFERENCE.matcher(match.group(1)).matches() ? match.group() : prefix + MASK);
        });
        return mask(text.getBytes(ISO_8859_1));
    }
}
