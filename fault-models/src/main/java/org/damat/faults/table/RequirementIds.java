package org.damat.faults.table;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.wording.Text;

/** Reads the ids in a cell of a Requirement column. */
public final class RequirementIds {
    private static final String SEPARATOR = "; ";
    private static final Pattern NO_ID = Pattern.compile("(?i)n/?a|none|\\p{Pd}*");
    private static final Pattern HAS_A_DIGIT = Pattern.compile("\\d");

    private RequirementIds() {}

    /** Each id once, in the order of the cell. */
    public static List<String> in(String cell) {
        return Stream.of(StringUtils.split(Text.printable(cell), ",;|\n"))
                .map(StringUtils::normalizeSpace)
                .filter(NO_ID.asMatchPredicate().negate())
                .flatMap(RequirementIds::splitAtSpaces)
                .distinct()
                .toList();
    }

    /** "SRS-1 SRS-2" is two ids, and "REQ 12" is one. */
    private static Stream<String> splitAtSpaces(String text) {
        List<String> words = List.of(StringUtils.split(text));
        return words.stream().allMatch(HAS_A_DIGIT.asPredicate()) ? words.stream() : Stream.of(text);
    }

    /** The standard spelling of a cell with these ids. */
    public static String cell(List<String> ids) {
        return String.join(SEPARATOR, ids);
    }
}
