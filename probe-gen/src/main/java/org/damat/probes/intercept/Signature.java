package org.damat.probes.intercept;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.table.Cells;
import org.damat.probes.source.Arguments;

/**
 * A function's type.
 *
 * @param isStatic whether the declaration says so, which in C++ means that there is no {@code this}
 * @param cppSymbol its name for the linker if it is a C++ function; empty where that cannot be worked out
 */
public record Signature(Declared result, List<Declared> parameters, boolean isStatic, Optional<String> cppSymbol) {
    static final String THIS = "this";

    private static final Pattern FUNCTION =
            Pattern.compile("(?s)([^()]*)\\((.*)\\)\\s*(const\\b)?(?:\\s|noexcept|override|final|=\\s*0)*+;?");

    static Signature parse(Cells<InterceptColumn> row) {
        String example = "Write it as in the header: int send_frame(link_t *link, const uint8_t *frame, size_t length)";
        Matcher function = FUNCTION.matcher(Types.withPlainSpaces(row.required(InterceptColumn.SIGNATURE, example))
                .strip());
        if (!function.matches()) {
            throw row.refusal(
                    InterceptColumn.SIGNATURE,
                    "this is not a C function's declaration",
                    example + ", in quotes if the table has commas");
        }
        Types types = new Types(row);
        List<String> texts = Arguments.split(function.group(2)).stream()
                .map(text -> StringUtils.substringBefore(text, "=").strip())
                .toList();
        List<Declared> parameters = texts.stream()
                .map(text -> types.declared(text.equals(THIS) ? "void *this" : text, InterceptColumn.SIGNATURE))
                .toList();
        Declared result = types.declared(function.group(1), InterceptColumn.SIGNATURE);
        if (!result.pointer() && result.struct().isPresent()) {
            throw row.refusal(
                    InterceptColumn.SIGNATURE,
                    "a function that returns a struct cannot be intercepted",
                    "Choose one that it calls, or put a probe into its source");
        }
        CppSymbol symbol = new CppSymbol(row.text(InterceptColumn.FUNCTION), function.group(3) != null);
        for (int at = 0; at < texts.size(); at++) {
            if (!parameters.get(at).name().equals(THIS)) {
                symbol.addParameter(
                        types.resolved(texts.get(at)), parameters.get(at).name());
            }
        }
        return new Signature(result, parameters, function.group(1).matches("(?s).*\\bstatic\\b.*"), symbol.text());
    }

    /** The index, of the parameter with that name; -1 if there is none. */
    public int indexOf(String name) {
        return parameters.stream().map(Declared::name).toList().indexOf(name);
    }

    /** Equal for two declarations of one function. */
    List<String> types() {
        return Stream.concat(Stream.of(result), parameters.stream())
                .map(Declared::type)
                .toList();
    }
}
