package org.damat.probes.intercept;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Works out a C++ function's name for the linker, by the Itanium C++ ABI as gcc and clang use it on 64-bit Linux. It
 * knows numbers, classes, enums, pointers and references, but no templates and no function types.
 */
final class CppSymbol {
    private static final Map<String, String> NUMBERS = Map.ofEntries(
            entry("void", "v"),
            entry("bool", "b"),
            entry("char", "c"),
            entry("signed char", "a"),
            entry("int8_t", "a"),
            entry("unsigned char", "h"),
            entry("uint8_t", "h"),
            entry("short", "s"),
            entry("int16_t", "s"),
            entry("unsigned short", "t"),
            entry("uint16_t", "t"),
            entry("int", "i"),
            entry("int32_t", "i"),
            entry("unsigned int", "j"),
            entry("uint32_t", "j"),
            entry("socklen_t", "j"),
            entry("long", "l"),
            entry("int64_t", "l"),
            entry("ssize_t", "l"),
            entry("off_t", "l"),
            entry("intptr_t", "l"),
            entry("unsigned long", "m"),
            entry("uint64_t", "m"),
            entry("size_t", "m"),
            entry("uintptr_t", "m"),
            entry("long long", "x"),
            entry("unsigned long long", "y"),
            entry("float", "f"),
            entry("double", "d"));
    private static final Map<String, String> MODIFIERS = Map.of("const", "K", "*", "P", "[", "P", "&", "R", "&&", "O");
    private static final Pattern MODIFIER = Pattern.compile("\\bconst\\b|&&|[*&\\[]");
    private static final Pattern TYPE = Pattern.compile("([\\w:\\s]+)((?:[*&\\s]|const\\b)*+(?:\\[[^\\]]*])?)\\s*");
    private static final Pattern NOT_OF_THE_NAME =
            Pattern.compile("\\b(const|struct|class|enum)\\b|\\bstd::(?=size_t)");
    private static final String STD_BYTE = "std::byte";

    private final StringBuilder symbol = new StringBuilder("_Z");

    /** The names and types so far. The ABI writes one that comes again as its position here. */
    private final List<String> earlier = new ArrayList<>();

    private boolean known = true;

    CppSymbol(String function, boolean isConstMethod) {
        List<String> names = names(function);
        String last = names.isEmpty() ? "" : withItsLength(names.getLast());
        symbol.append(
                names.size() < 2
                        ? last
                        : "N" + (isConstMethod ? "K" : "") + scope(names.subList(0, names.size() - 1)) + last + "E");
    }

    /** {@code name} is the parameter's own in the declaration, or empty. */
    void addParameter(String declaration, String name) {
        String unnamed = name.isEmpty() ? declaration : declaration.replaceFirst("\\b" + name + "\\s*(?=\\[|$)", "");
        Matcher type = TYPE.matcher(unnamed.replaceAll("\\b_*restrict_*\\b", ""));
        if (!type.matches()) {
            known = false;
            return;
        }
        List<String> modifiers = new ArrayList<>(MODIFIER.matcher(type.group())
                .results()
                .map(MatchResult::group)
                .map(word -> MODIFIERS.getOrDefault(word, ""))
                .toList());
        // That the parameter itself is const is no part of the function's type.
        if (!modifiers.isEmpty() && modifiers.getLast().equals("K")) {
            modifiers.removeLast();
        }
        String base = StringUtils.normalizeSpace(
                NOT_OF_THE_NAME.matcher(type.group(1)).replaceAll(""));
        symbol.append(modified(base, modifiers));
    }

    Optional<String> text() {
        return known ? Optional.of(symbol.toString()) : Optional.empty();
    }

    /** The modifiers are in order from the innermost. */
    private String modified(String base, List<String> modifiers) {
        Optional<String> number = Types.number(base).map(NUMBERS::get);
        if (modifiers.isEmpty()) {
            return number.orElseGet(() -> className(base));
        }
        String key = modifiers + number.orElseGet(() -> names(base).toString());
        return repeated(key)
                .orElseGet(() ->
                        noted(key, modifiers.getLast() + modified(base, modifiers.subList(0, modifiers.size() - 1))));
    }

    private String className(String text) {
        List<String> names = names(text);
        // The other names in std are templates, or lie in a namespace that depends on the library.
        known &= text.equals(STD_BYTE) || (text.matches("[\\w:]+") && !text.startsWith("std::"));
        return repeated(names.toString()).orElseGet(() -> {
            if (text.equals(STD_BYTE)) {
                return noted(names.toString(), "St4byte");
            }
            return names.size() > 1 ? "N" + scope(names) + "E" : scope(names);
        });
    }

    private String scope(List<String> names) {
        if (names.isEmpty()) {
            return "";
        }
        String key = names.toString();
        return repeated(key)
                .orElseGet(() ->
                        noted(key, scope(names.subList(0, names.size() - 1)) + withItsLength(names.getLast())));
    }

    private Optional<String> repeated(String key) {
        int at = earlier.indexOf(key);
        String number = at > 0 ? Integer.toString(at - 1, Character.MAX_RADIX).toUpperCase(Locale.ROOT) : "";
        return at < 0 ? Optional.empty() : Optional.of("S" + number + "_");
    }

    private String noted(String key, String encoded) {
        earlier.add(key);
        return encoded;
    }

    private static List<String> names(String qualified) {
        return List.of(StringUtils.split(qualified, ':'));
    }

    private static String withItsLength(String name) {
        return name.length() + name;
    }
}
