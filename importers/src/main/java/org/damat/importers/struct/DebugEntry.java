package org.damat.importers.struct;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.damat.importers.model.Numbers;

/** One entry of DWARF debug information. Its tag and its attributes are named without "DW_TAG_" and "DW_AT_". */
record DebugEntry(String tag, Map<String, String> attributes, List<DebugEntry> children) {
    private static final Pattern NUMBER =
            Pattern.compile("(?:.*DW_OP_plus_uconst: )?(-?\\d+|0x\\p{XDigit}+)\\)?(\\s+\\([^D].*)?");

    boolean has(String attribute) {
        return attributes.containsKey(attribute);
    }

    /** Empty if it has none. readelf says first where the text is stored. */
    String name() {
        return attributes.getOrDefault("name", "").replaceFirst("^\\(.*?\\): ", "");
    }

    Optional<BigInteger> number(String attribute) {
        Matcher number = NUMBER.matcher(attributes.getOrDefault(attribute, ""));
        return number.matches() ? Numbers.whole(number.group(1)) : Optional.empty();
    }

    /** A negative offset may be printed as a large unsigned one. */
    long number(String attribute, long otherwise) {
        return number(attribute).map(BigInteger::longValue).orElse(otherwise);
    }

    List<DebugEntry> children(String childTag) {
        return children.stream().filter(child -> child.tag.equals(childTag)).toList();
    }

    boolean isStruct() {
        return List.of("structure_type", "class_type", "union_type").contains(tag);
    }
}
