package org.damat.faults.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.faults.rule.Field;

/** The C type of a buffer's elements. {@code spelling} is ours, never the user's text, so it is safe as code. */
public record ElementType(String spelling, int bits, Field.Encoding encoding) {
    private static final Pattern FIXED_WIDTH = Pattern.compile("(?:std::)?((u?)int(8|16|32|64)_t)");

    /** By their words in alphabetical order, without a sign. A long has 64 bits; the header checks that. */
    private static final Map<String, ElementType> INTEGERS = Map.of(
            "char", signed("char", 8),
            "short", signed("short", 16),
            "int short", signed("short", 16),
            "", signed("int", 32),
            "int", signed("int", 32),
            "long", signed("long", 64),
            "int long", signed("long", 64),
            "long long", signed("long long", 64),
            "int long long", signed("long long", 64));

    private static final Map<String, ElementType> OTHERS = Map.of(
            "char", new ElementType("char", 8, Field.Encoding.UNSIGNED),
            "size_t", new ElementType("size_t", 64, Field.Encoding.UNSIGNED),
            "float", new ElementType("float", 32, Field.Encoding.REAL),
            "double", new ElementType("double", 64, Field.Encoding.REAL));

    public static ElementType parse(String text, String where) {
        return find(text.strip())
                .orElseThrow(() -> new Problem(
                                where,
                                Problem.quote(text) + " is not a C number type",
                                "Name the type of one element, such as unsigned char, long int, uint16_t or double;"
                                        + " for a typedef, the type behind it")
                        .refusal());
    }

    public static Optional<ElementType> find(String text) {
        Matcher fixed = FIXED_WIDTH.matcher(text);
        if (fixed.matches()) {
            Field.Encoding encoding = fixed.group(2).isEmpty() ? Field.Encoding.SIGNED : Field.Encoding.UNSIGNED;
            return Optional.of(new ElementType(fixed.group(1), Integer.parseInt(fixed.group(3)), encoding));
        }
        if (text.isEmpty() || OTHERS.containsKey(text)) {
            return Optional.ofNullable(OTHERS.get(text));
        }
        List<String> words = new ArrayList<>(List.of(StringUtils.split(text)));
        boolean unsigned = words.remove("unsigned");
        if (!unsigned) {
            words.remove("signed");
        }
        Collections.sort(words);
        return Optional.ofNullable(INTEGERS.get(String.join(" ", words))).map(type -> type.withSign(!unsigned));
    }

    private static ElementType signed(String spelling, int bits) {
        return new ElementType(spelling, bits, Field.Encoding.SIGNED);
    }

    private ElementType withSign(boolean signed) {
        if (signed) {
            return bits == Byte.SIZE ? signed("signed char", bits) : this;
        }
        return new ElementType("unsigned " + spelling, bits, Field.Encoding.UNSIGNED);
    }

    public boolean isSigned() {
        return encoding == Field.Encoding.SIGNED;
    }
}
