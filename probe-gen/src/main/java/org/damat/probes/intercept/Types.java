package org.damat.probes.intercept;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.damat.faults.model.ElementType;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.table.Cells;
import org.damat.probes.source.Arguments;

/** The C types that one row may use: numbers, pointers, and what its Types cell defines. It reads declarations of them. */
final class Types {
    private static final int MAX_NESTED_STRUCTS = 100;
    private static final int MAX_TYPE_LENGTH = 1000;

    /** What a declaration that is pasted from a header or a web page has in place of a space. */
    private static final Pattern SPACING = Pattern.compile("\\h|/\\*(?s:.*?)\\*/|//.*");

    private static final Pattern QUALIFIER = Pattern.compile(
            "\\b(const|volatile|extern|static|inline|virtual|register|struct|class|_*restrict_*)\\b|\\bstd::(?=size_t)");
    private static final Pattern NAME_AT_THE_END = Pattern.compile("(?s)(.*[\\s*])([A-Za-z_:][\\w:]*)");
    private static final Pattern ARRAY = Pattern.compile("(?s)([^\\[]*)\\[\\s*(\\d{0,9})[^\\]]*].*");
    private static final Pattern MEMBER = Pattern.compile("((?:[\\w\\s*]|::)*+)(?:\\[\\s*([1-9]\\d{0,8})[uU]?\\s*])?");
    private static final Pattern FUNCTION_POINTER =
            Pattern.compile("(?s)[^()]*\\(\\s*\\*\\s*(\\w*)\\s*\\)\\s*\\(.*\\)");
    private static final Pattern DEFINITION =
            Pattern.compile("(?s)(typedef\\s+)?(struct|enum)\\b\\s*([\\w:]*)\\s*\\{(.*)}\\s*(\\w*)");
    private static final Pattern TYPEDEF = Pattern.compile("typedef\\s+([\\w:\\s*]*[\\s*])(\\w+)");
    private static final Pattern TYPE_NAME = Pattern.compile("(\\b(?:struct|enum)\\s+)?\\b([\\w:]+)");
    private static final List<String> OTHER_NUMBERS =
            List.of("ssize_t", "socklen_t", "off_t", "bool", "intptr_t", "uintptr_t", "void");

    private final Cells<InterceptColumn> row;
    private final Map<String, String> typedefs = new HashMap<>(Map.of("_Bool", "bool", "off64_t", "int64_t"));
    private final Map<String, Struct> structs = new HashMap<>();

    Types(Cells<InterceptColumn> row) {
        this.row = row;
        if (row.has(InterceptColumn.TYPES)) {
            statements(withPlainSpaces(row.text(InterceptColumn.TYPES))).forEach(this::define);
        }
    }

    static String withPlainSpaces(String text) {
        return SPACING.matcher(text).replaceAll(" ");
    }

    private static List<String> statements(String text) {
        return Arguments.split(text, ';').stream()
                .filter(each -> !each.isEmpty())
                .toList();
    }

    private void define(String statement) {
        Matcher definition = DEFINITION.matcher(statement);
        Matcher typedef = TYPEDEF.matcher(statement);
        Matcher callback = FUNCTION_POINTER.matcher(statement);
        if (definition.matches()) {
            String tag = StringUtils.defaultIfEmpty(definition.group(3), definition.group(5));
            if (definition.group(2).equals("struct")) {
                structs.put(tag, struct(definition.group(4)));
            } else {
                typedefs.put(tag, "enum " + tag);
            }
            typedefs.put(definition.group(5), definition.group(2) + " " + tag);
        } else if (typedef.matches() && resolved(typedef.group(1)).length() < MAX_TYPE_LENGTH) {
            typedefs.put(typedef.group(2), resolved(typedef.group(1)));
        } else if (statement.startsWith("typedef") && callback.matches()) {
            typedefs.put(callback.group(1), "void (*)()");
        } else {
            throw row.refusal(
                    InterceptColumn.TYPES,
                    Problem.quote(statement) + " is not a struct, enum or typedef that damat can read",
                    "Write each as in the header, with no attribute: struct payload { size_t size; void *data; };");
        }
    }

    private Struct struct(String body) {
        List<Struct.Member> members = new ArrayList<>();
        for (String text : statements(body)) {
            Matcher member = MEMBER.matcher(FUNCTION_POINTER.matcher(text).matches() ? "void **" : text);
            if (!member.matches()) {
                throw row.refusal(
                        InterceptColumn.TYPES,
                        "the member " + Problem.quote(text) + " cannot be read",
                        "Declare one member at a time, and give an array's size as a number. For a union or bit-fields,"
                                + " write numbers that take the same room");
            }
            Declared element = declared(member.group(1), InterceptColumn.TYPES);
            // No pointer in a struct is followed, so it needs no struct of its own.
            Declared kept = element.pointer()
                    ? new Declared(
                            element.name(), element.number(), Optional.empty(), element.stars(), element.constant(), 0)
                    : element;
            members.add(new Struct.Member(kept, NumberUtils.toInt(member.group(2))));
        }
        Struct struct = new Struct(List.copyOf(members));
        if (members.isEmpty() || struct.withItsParts().count() > MAX_NESTED_STRUCTS) {
            throw row.refusal(
                    InterceptColumn.TYPES,
                    "a struct has no members, or holds more than " + MAX_NESTED_STRUCTS + " structs",
                    "List its members; an array of numbers can stand for those that the row does not name");
        }
        return struct;
    }

    /** The text with each typedef's name replaced by the type behind it. */
    String resolved(String text) {
        return TYPE_NAME
                .matcher(text)
                .replaceAll(word -> Matcher.quoteReplacement(
                        word.group(1) == null ? typedefs.getOrDefault(word.group(2), word.group()) : word.group()));
    }

    /** Reads one declaration of that column. A C++ reference is a pointer. */
    Declared declared(String written, InterceptColumn column) {
        String text = resolved(written).replaceAll("&+", "*");
        if (text.contains("(")) {
            return new Declared("", "", Optional.empty(), 2, true, 0);
        }
        Matcher array = ARRAY.matcher(text);
        boolean isArray = array.matches();
        String plain = QUALIFIER
                .matcher(isArray ? array.group(1) : text)
                .replaceAll(" ")
                .strip();
        Matcher named = NAME_AT_THE_END.matcher(plain);
        boolean hasName = named.matches() && number(plain).isEmpty();
        String type = hasName ? named.group(1) : plain;
        int stars = StringUtils.countMatches(type, '*') + (isArray ? 1 : 0);
        String base = stars > 2 ? "" : StringUtils.normalizeSpace(StringUtils.remove(type, '*'));
        Declared declared = new Declared(
                hasName ? named.group(2) : "",
                number(base).orElse(""),
                Optional.ofNullable(stars > 1 ? null : structs.get(base)),
                stars,
                StringUtils.substringBefore(text, "*").matches("(?s).*\\bconst\\b.*"),
                isArray ? NumberUtils.toInt(array.group(2)) : 0);
        if (declared.type().isEmpty() || (declared.type().equals("void") && column == InterceptColumn.TYPES)) {
            throw unknown(written, column);
        }
        return declared;
    }

    private BadInputException unknown(String written, InterceptColumn column) {
        return row.refusal(
                column,
                Problem.quote(written) + " is neither a pointer nor a number type that damat knows",
                written.equals("...")
                        ? "A function with '...' cannot be intercepted; choose one that it calls"
                        : "Put its typedef or struct into the Types column, before anything that uses it");
    }

    /** Our spelling of a number type. */
    static Optional<String> number(String text) {
        String type = StringUtils.normalizeSpace(text);
        if (type.matches("enum [\\w:]+")) {
            return Optional.of("int");
        }
        return OTHER_NUMBERS.stream()
                .filter(type::equals)
                .findFirst()
                .or(() -> ElementType.find(type).map(ElementType::spelling));
    }
}
