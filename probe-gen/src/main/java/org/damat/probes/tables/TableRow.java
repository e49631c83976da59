package org.damat.probes.tables;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.damat.faults.rule.Algorithm;
import org.damat.faults.rule.Checksum;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;

/** One row of a runtime's table. Its members are ours, never the user's text. */
public record TableRow(List<Object> members) {
    static TableRow of(Object... members) {
        return new TableRow(List.of(members));
    }

    static TableRow of(Field field) {
        Place place = field.place();
        return of(
                place.index(),
                place.span(),
                place.elementBits() / Byte.SIZE,
                place.littleEndian(),
                field.shift(),
                field.bits(),
                field.encoding());
    }

    /** Whatever its condition. */
    public static TableRow of(Checksum checksum) {
        return of(checksum, of(0, 0));
    }

    /** {@code terms} are the rows of its condition. */
    static TableRow of(Checksum checksum, TableRow terms) {
        Algorithm algorithm = checksum.algorithm();
        return of(
                of(checksum.field()),
                terms,
                checksum.from(),
                checksum.to(),
                algorithm.polynomial(),
                algorithm.initial(),
                algorithm.finalXor(),
                algorithm.kind());
    }

    /** As a C initializer. */
    public String inC() {
        return members.stream().map(TableRow::inC).collect(joining(", ", "{", "}"));
    }

    private static String inC(Object member) {
        return switch (member) {
            case TableRow row -> row.inC();
            case Long word -> "0x" + Long.toHexString(word) + "u";
            case Enum<?> constant -> "DAMAT_" + constant.name();
            default -> wordsOf(member);
        };
    }

    /** As the words that the Java runtime reads. */
    public String inWords() {
        return members.stream().map(TableRow::wordsOf).collect(joining(" "));
    }

    /** Each table is its number of rows and then those. */
    static String tablesInWords(List<List<TableRow>> tables) {
        return tables.stream()
                .flatMap(rows -> Stream.concat(
                        Stream.of(Integer.toString(rows.size())), rows.stream().map(TableRow::inWords)))
                .collect(joining(" "));
    }

    private static String wordsOf(Object member) {
        return switch (member) {
            case Boolean flag -> flag ? "1" : "0";
            case TableRow row -> row.inWords();
            default -> member.toString();
        };
    }
}
