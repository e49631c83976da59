package org.damat.probes.markers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.model.FaultTable;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.faults.problem.Spelling;
import org.damat.probes.jvm.ProbeClass;
import org.damat.probes.source.Arguments;
import org.damat.probes.source.Probe;

/** Turns comments such as {@code // mutation_probe(Model, buffer)} into probe calls on the lines below them. */
public record Markers(FaultTable table, Optional<String> template, Consumer<Problem> warnings) {
    private static final List<String> BLANKS = List.of("$fault_model", "$buffer", "$length", "$identifier");
    private static final Pattern UNKNOWN_BLANK =
            Pattern.compile("\\$(?!fault_model|buffer|length|identifier)[a-z]\\w*");
    private static final Pattern MARKER_START = Pattern.compile("/[/*]+\\s*mutation_probe\\s*\\(");
    private static final Pattern MARKER = Pattern.compile(MARKER_START + "([^\\n]*)\\)\\s*;?\\s*(\\*/)?");

    public Markers {
        template.stream()
                .flatMap(text -> UNKNOWN_BLANK.matcher(text).results())
                .map(MatchResult::group)
                .findFirst()
                .ifPresent(unknown -> {
                    throw new Problem(
                                    "--template",
                                    Problem.quote(unknown) + " is unknown",
                                    Spelling.suggest(unknown, BLANKS))
                            .refusal();
                });
        if (template.filter(text -> !text.contains("$fault_model") && !text.contains("$buffer"))
                .isPresent()) {
            throw new Problem(
                            "--template",
                            "has neither $fault_model nor $buffer",
                            "Write the code itself, in single quotes so that the shell leaves them alone")
                    .refusal();
        }
    }

    /** Earlier calls are written anew, so a second insertion changes nothing unless a marker has changed. */
    public SourceText insert(SourceText given) {
        if (!given.text().contains("mutation_probe")) {
            return given;
        }
        // First for the problems alone, whose lines must be those of the file as it is.
        calls(given, given.code(), warnings);
        SourceText source = Removal.ofLines(given);
        String code = source.code();
        List<SourceText.Insertion> insertions = new ArrayList<>(calls(source, code, again -> {}));
        if (!insertions.isEmpty() && !source.isJava()) {
            Includes.needed(source, code, insertions.getFirst().at()).ifPresent(insertions::add);
        }
        SourceText probed = source.with(insertions);
        if (source.isJava() && !insertions.isEmpty()) {
            JavaSource.parse(source);
            JavaSource.parse(probed);
        }
        return probed;
    }

    private List<SourceText.Insertion> calls(SourceText source, String code, Consumer<Problem> doubts) {
        Problems problems = new Problems();
        Statements statements = new Statements(code);
        List<SourceText.Insertion> calls = new ArrayList<>();
        source.commentsAndLiterals()
                .filter(found -> MARKER_START.matcher(found.group()).lookingAt())
                .forEach(marker -> problems.check(() -> calls.add(call(source, statements, marker, doubts))));
        problems.refuseIfAny();
        return calls;
    }

    private SourceText.Insertion call(
            SourceText source, Statements statements, MatchResult comment, Consumer<Problem> doubts) {
        Matcher marker = MARKER.matcher(comment.group());
        List<String> arguments = marker.matches() ? Arguments.split(marker.group(1)) : List.of();
        if (arguments.size() < 2 || arguments.size() > 4 || arguments.contains("")) {
            throw new Problem(
                            source.place(comment.start()),
                            "the marker cannot be read",
                            "Write // mutation_probe(Model, buffer), or with the length as a third argument"
                                    + " and a CAN identifier as a fourth")
                    .refusal();
        }
        validateIdentifier(source, comment.start(), arguments);
        int below = source.nextLine(comment.end());
        statements.objectionAt(below).ifPresent(objection -> {
            throw new Problem(
                            source.place(comment.start()),
                            "a call below this marker " + objection,
                            "Move the marker, or add braces")
                    .refusal();
        });
        if (template.isEmpty()) {
            doubt(source, comment.start(), arguments).ifPresent(doubts);
        }
        String line = source.text().substring(source.text().lastIndexOf('\n', comment.start()) + 1, comment.start());
        String indent = line.substring(
                0, line.length() - StringUtils.stripStart(line, " \t").length());
        String length = arguments.size() > 2 ? arguments.get(2) : "";
        String identifier = arguments.size() > 3 ? arguments.get(3) : "";
        String call = StringUtils.replaceEach(
                SourceText.inBytes(template.orElseGet(() -> usualCall(source, arguments.size()))),
                BLANKS.toArray(String[]::new),
                new String[] {arguments.getFirst(), arguments.get(1), length, identifier});
        String start = indent + (template.isPresent() ? SourceText.TEMPLATE_TAG + " " : "");
        return source.lines(below, call.lines().map(text -> start + text));
    }

    /** Without the identifier, each model of a shared CAN probe would mutate the frames of all the others. */
    private void validateIdentifier(SourceText source, int offset, List<String> arguments) {
        String name = arguments.getFirst();
        Probe probe = Probe.named(name, table, (what, fix) -> new Problem(source.place(offset), what, fix).refusal());
        if (arguments.size() == 4 && !probe.takesAnIdentifier()) {
            throw new Problem(
                            source.place(offset),
                            name + " has no field of Type ID, so it takes no identifier",
                            "Remove the fourth argument")
                    .refusal();
        }
        if (arguments.size() < 4 && probe.takesAnIdentifier() && probe.models().size() > 1 && template.isEmpty()) {
            throw new Problem(
                            source.place(offset),
                            name + " selects a model by the CAN identifier, and the marker does not name it",
                            "Write // mutation_probe(" + name + ", " + arguments.get(1) + ", length, identifier)")
                    .refusal();
        }
    }

    /** Rows that the usual call could never apply. */
    private Optional<Problem> doubt(SourceText source, int at, List<String> arguments) {
        String model = arguments.getFirst();
        Probe probe = Probe.named(model, table, (what, fix) -> new Problem(source.place(at), what, fix).refusal());
        if (probe.needsDelivery()) {
            return Optional.of(new Problem(
                    source.place(at),
                    "the faults of whole " + model + " messages"
                            + (probe.hasLayouts() ? ", and those that change a size," : "")
                            + " cannot act through this call",
                    "For those, write the sending loop that damat generate shows"));
        }
        boolean bare = !source.isJava()
                && arguments.size() < 3
                && probe.needsALength()
                && probe.fixedBytes().isEmpty();
        return bare
                ? Optional.of(new Problem(
                        source.place(at),
                        "some rows of " + model + " need the message's length",
                        "Add it to the marker, unless this is a std::vector"))
                : Optional.empty();
    }

    private static String usualCall(SourceText source, int argumentCount) {
        boolean hasLength = argumentCount > 2;
        if (argumentCount == 4) {
            return source.isJava()
                    ? ProbeClass.NAME + ".mutate_FM_$fault_model_id($identifier, $buffer, 0, $length);"
                    : "mutate_FM_$fault_model_id($identifier, $buffer, $length);";
        }
        if (source.isJava()) {
            return ProbeClass.NAME + ".mutate_FM_$fault_model($buffer" + (hasLength ? ", 0, $length);" : ");");
        }
        return "mutate_FM_$fault_model" + (hasLength ? "_n($buffer, $length);" : "($buffer);");
    }
}
