package org.damat.importers.dbc;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.faults.problem.Problem;
import org.damat.importers.model.Definitions;
import org.damat.importers.model.SourceFile;

/** The statements of a CAN database that bear on where signals lie and what their values mean. */
final class DbcFile {
    private static final String QUOTED = "\"((?:[^\"\\\\]++|\\\\.)*+)\"";
    private static final Pattern MESSAGE =
            Pattern.compile("BO_\\s+(\\d{1,10})\\s+([^\\s:]++)\\s*+:\\s*(\\d{1,6})(\\s.*)?");
    private static final Pattern SIGNAL =
            Pattern.compile("SG_\\s++(?<name>[^\\s:]++)\\s*+(?:m(?<page>\\d{1,19}))?(?<selects>M)?\\s*+:\\s*+"
                    + "(?<start>\\d{1,6})\\s*\\|\\s*(?<bits>\\d{1,6})\\s*@\\s*(?<order>[01])\\s*(?<sign>[-+])\\s*+"
                    + "\\((?<scale>[^,]++),(?<offset>[^)]++)\\)\\s*+"
                    + "\\[(?<least>[^|]++)\\|(?<greatest>[^]]++)]\\s*+\"(?<unit>.*)\".*");
    private static final Pattern ABOUT_A_SIGNAL =
            Pattern.compile("(?s)(VAL_|SIG_VALTYPE_|SG_MUL_VAL_)\\s++(\\d{1,10})\\s++([^\\s:]++)[\\s:]*+(.*)");
    private static final Pattern ATTRIBUTE = Pattern.compile(
            "(?s)BA_\\s++\"(\\w++)\"\\s*+(?:(?:BO_|SG_)\\s++(\\d{1,10})\\s++(?:([^\\s\"]++)\\s++(?=\"))?)?(.*);.*");
    private static final Pattern DECLARATION =
            Pattern.compile("(?s)(BA_DEF_|BA_DEF_DEF_|VAL_TABLE_)\\s++(?:BO_\\s++)?\"?(\\w++)\"?(.*)");
    private static final Pattern TEXT = Pattern.compile("(?s)" + QUOTED);
    private static final Pattern NAMED_VALUE = Pattern.compile("(?s)(?<![\\d.])(-?\\d{1,20})(?:\\.0*+)?\\s*+" + QUOTED);
    private static final Pattern END_OF_COMMENT = Pattern.compile("\"\\s*+;\\s*+(//.*)?$");
    private static final Pattern KEYWORD = Pattern.compile("\\s*+[A-Z_]++_[\\s:]");

    /** A BO_ line, with the SG_ lines below it. Those that could not be read have no match. */
    record Frame(long id, String name, int bytes, String place, List<Signal> signals) {}

    /** One SG_ line. */
    record Signal(MatchResult parts, String place) {
        String get(String part) {
            return requireNonNullElse(parts.group(part), "");
        }
    }

    private final String name;
    private final Definitions definitions;
    private final List<Frame> frames = new ArrayList<>();

    /** The rest of each statement, by its keyword or attribute, and by the frame and signal that it is about. */
    private final Map<List<String>, String> statements = new HashMap<>();

    private Optional<Frame> current = Optional.empty();

    DbcFile(Path file, Definitions definitions) {
        this.name = Problem.shownPath(file);
        this.definitions = definitions;
        List<String> lines = new String(SourceFile.bytes(file), Charset.forName("windows-1252"))
                .lines()
                .toList();
        for (int at = 0; at < lines.size(); ) {
            int last = lastLineOf(at, lines);
            read(String.join("\n", lines.subList(at, last + 1)).strip(), name + ":" + (at + 1));
            at = last + 1;
        }
    }

    /** A comment may hold any text, even that of other statements. */
    private int lastLineOf(int first, List<String> lines) {
        String start = lines.get(first).strip();
        int last = first;
        if (start.startsWith("CM_ ") && start.contains("\"")) {
            while (!END_OF_COMMENT.matcher(lines.get(last)).find()
                    && !(last > first && lines.get(last).strip().equals(";"))) {
                if (++last == lines.size()) {
                    throw new Problem(name + ":" + (first + 1), "this comment is never closed", "End it with \";")
                            .refusal();
                }
            }
        } else if (Strings.CS.startsWithAny(start, "VAL_ ", "VAL_TABLE_ ", "SG_MUL_VAL_ ", "BA_DEF_ ")) {
            while (!lines.get(last).strip().endsWith(";")
                    && last + 1 < lines.size()
                    && !KEYWORD.matcher(lines.get(last + 1)).lookingAt()) {
                last++;
            }
        }
        return last;
    }

    private void read(String statement, String place) {
        Matcher aboutASignal = ABOUT_A_SIGNAL.matcher(statement);
        Matcher attribute = ATTRIBUTE.matcher(statement);
        Matcher declaration = DECLARATION.matcher(statement);
        if (statement.matches("(?s)BO_\\s.*")) {
            Matcher match = MESSAGE.matcher(statement);
            current = match.matches()
                    ? Optional.of(new Frame(
                            Long.parseLong(match.group(1)),
                            match.group(2),
                            Integer.parseInt(match.group(3)),
                            place,
                            new ArrayList<>()))
                    : Optional.empty();
            current.ifPresentOrElse(
                    frames::add, () -> definitions.leaveOut("", place, "a message", "its BO_ line cannot be read"));
        } else if (statement.matches("(?s)SG_\\s.*")) {
            readSignal(statement, place);
        } else if (aboutASignal.matches()) {
            List<String> key = List.of(aboutASignal.group(1), aboutASignal.group(2), aboutASignal.group(3));
            statements.merge(key, aboutASignal.group(4), (one, other) -> one + "\n" + other);
        } else if (attribute.matches()) {
            List<String> key = List.of(
                    attribute.group(1),
                    requireNonNullElse(attribute.group(2), ""),
                    requireNonNullElse(attribute.group(3), ""));
            statements.put(key, StringUtils.strip(attribute.group(4), " \t\""));
        } else if (declaration.matches()) {
            statements.put(List.of(declaration.group(1), declaration.group(2), ""), declaration.group(3));
        }
    }

    private void readSignal(String statement, String place) {
        Matcher match = SIGNAL.matcher(statement);
        current.ifPresent(frame -> {
            if (match.matches()) {
                frame.signals().add(new Signal(match.toMatchResult(), place));
            } else {
                definitions.leaveOut(frame.name(), place, "a signal of " + frame.name(), "its SG_ line cannot be read");
            }
        });
    }

    List<Frame> frames() {
        return frames;
    }

    /** What a statement or an attribute says about a signal, or about the frame if {@code signal} is empty. */
    Optional<String> about(String keyword, Frame frame, String signal) {
        return Optional.ofNullable(statements.get(List.of(keyword, Long.toString(frame.id()), signal)));
    }

    private String declared(String keyword, String what) {
        return statements.getOrDefault(List.of(keyword, what, ""), "");
    }

    Map<BigInteger, String> valueNames(Frame frame, String signal) {
        String table = about("VAL_", frame, signal).orElse("");
        String pairs = table.contains("\"") ? table : declared("VAL_TABLE_", StringUtils.strip(table, " ;"));
        return NAMED_VALUE
                .matcher(pairs)
                .results()
                .collect(toMap(
                        pair -> new BigInteger(pair.group(1)),
                        pair -> pair.group(2).replace("\\\"", "\""),
                        (first, _) -> first));
    }

    /** The attribute VFrameFormat says so, by a number or a name. Without it, the attribute ProtocolType does. */
    boolean isJ1939(Frame frame) {
        List<String> formats = TEXT.matcher(declared("BA_DEF_", "VFrameFormat"))
                .results()
                .map(text -> text.group(1))
                .toList();
        String format = about("VFrameFormat", frame, "").orElse(declared("BA_DEF_DEF_", "VFrameFormat"));
        int number = NumberUtils.toInt(format, -1);
        String named = number >= 0 && number < formats.size() ? formats.get(number) : format;
        String protocol =
                statements.getOrDefault(List.of("ProtocolType", "", ""), declared("BA_DEF_DEF_", "ProtocolType"));
        return (named.isBlank() ? protocol : named).contains("J1939");
    }
}
