package org.damat.faults.layout.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.damat.faults.layout.LayoutColumn.BITS;
import static org.damat.faults.layout.LayoutColumn.BYTE_ORDER;
import static org.damat.faults.layout.LayoutColumn.COUNT;
import static org.damat.faults.layout.LayoutColumn.CRC;
import static org.damat.faults.layout.LayoutColumn.EXTRA_BYTE;
import static org.damat.faults.layout.LayoutColumn.FIELD;
import static org.damat.faults.layout.LayoutColumn.LAYOUT;
import static org.damat.faults.layout.LayoutColumn.MATCH;
import static org.damat.faults.layout.LayoutColumn.MEASURES;
import static org.damat.faults.layout.LayoutColumn.POSITION;
import static org.damat.faults.layout.LayoutColumn.ROLE;
import static org.damat.faults.layout.LayoutColumn.TYPE;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.faults.layout.Count;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.Role;
import org.damat.faults.layout.ValueMeaning;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.faults.rule.ChecksumRule;
import org.damat.faults.rule.Field;
import org.damat.faults.rule.Place;
import org.damat.faults.table.Cells;

/** Reads one row of the layouts table. */
record FieldRowReader(Cells<LayoutColumn> cells) {
    /** A message may have this many bits, so that a runtime can count them in 32. */
    static final int MOST_BITS = 1 << 30;

    private static final Pattern LAYOUT_NAME = Pattern.compile("[A-Za-z_]\\w{0,199}");
    private static final Pattern FIELD_NAME = Pattern.compile("(?=.{1,200}$)[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*)*");
    private static final List<String> TYPES = Stream.concat(
                    Stream.of("UINT", "SINT", "FLOAT", "DOUBLE", "VARINT", "BYTES", "STRING", "ID", "CRC"),
                    ChecksumRule.NAMED.keySet().stream())
            .toList();
    private static final Map<String, String> TYPES_BY_SPELLING =
            TYPES.stream().collect(toMap(Spelling::plain, type -> type));

    static FieldRow read(Cells<LayoutColumn> cells, Set<String> layouts) {
        return new FieldRowReader(cells).row(layouts);
    }

    private FieldRow row(Set<String> layouts) {
        String layout = name(LAYOUT, LAYOUT_NAME);
        String name = name(FIELD, FIELD_NAME);
        String typed = cells.required(TYPE, "Write UINT, BYTES or another type");
        String builtIn = TYPES_BY_SPELLING.get(Spelling.plain(typed));
        boolean nests = layouts.contains(typed) && (builtIn == null || !typed.equals(layout));
        if (!nests && builtIn == null) {
            List<String> known =
                    Stream.concat(TYPES.stream(), layouts.stream().limit(20)).toList();
            throw cells.refusal(
                    TYPE, Problem.quote(typed) + " is neither a type nor a layout", Spelling.suggest(typed, known));
        }
        String type = nests ? "" : requireNonNull(builtIn);
        FieldKind kind = kind(type);
        Optional<ChecksumRule> checksum = checksum(type);
        Field value = new Field(Place.NONE, 0, checksum.map(this::bitsOf).orElseGet(() -> bits(type)), encoding(type));
        MeaningReader meanings = new MeaningReader(cells, value);
        ValueMeaning meaning = meanings.meaning(kind);
        forbidWhatHasNoUse(kind, value, checksum.isPresent());
        return new FieldRow(
                cells,
                name,
                kind,
                Optional.of(typed).filter(_ -> nests),
                checksum,
                value,
                cells.has(BYTE_ORDER)
                        && cells.word(BYTE_ORDER, List.of("BE", "LE"), word -> word)
                                .equals("LE"),
                position(kind, value),
                meanings.values(MATCH, meaning.names()),
                role(checksum.isPresent()),
                meaning);
    }

    private String name(LayoutColumn column, Pattern form) {
        // NA is a name here, as a signal may have it.
        String name = column == FIELD && !cells.text(column).isEmpty()
                ? cells.text(column)
                : cells.required(column, "Name it on every row");
        if (!form.matcher(name).matches()) {
            throw cells.refusal(
                    column,
                    Problem.quote(name) + " is not a name",
                    "Use up to 200 letters, digits and underscores, not starting with a digit");
        }
        return name;
    }

    private static FieldKind kind(String type) {
        return switch (type) {
            case "" -> FieldKind.GROUP;
            case "VARINT", "BYTES", "STRING" -> FieldKind.valueOf(type);
            case "ID" -> FieldKind.IDENTIFIER;
            default -> FieldKind.NUMBER;
        };
    }

    private static Field.Encoding encoding(String type) {
        return switch (type) {
            case "SINT" -> Field.Encoding.SIGNED;
            case "FLOAT", "DOUBLE" -> Field.Encoding.REAL;
            default -> Field.Encoding.UNSIGNED;
        };
    }

    private int bits(String type) {
        return switch (type) {
            case "FLOAT" -> exactly(Float.SIZE);
            case "DOUBLE" -> exactly(Double.SIZE);
            case "VARINT" -> cells.has(BITS) ? cells.whole(BITS, 1, Long.SIZE) : Long.SIZE;
            case "ID" -> cells.has(BITS) ? cells.whole(BITS, 1, Integer.SIZE) : Integer.SIZE;
            case "", "BYTES", "STRING" -> {
                if (cells.has(BITS)) {
                    throw cells.refusal(
                            BITS, "only a number has Bits", "Leave it empty. Count gives a number of bytes");
                }
                yield Byte.SIZE;
            }
            default -> cells.whole(BITS, 1, Long.SIZE);
        };
    }

    private int bitsOf(ChecksumRule checksum) {
        return exactly(checksum.bits());
    }

    private int exactly(int bits) {
        if (cells.has(BITS) && cells.whole(BITS, 1, Long.SIZE) != bits) {
            throw cells.refusal(BITS, cells.text(TYPE) + " has " + bits + " bits", "Write that, or leave it empty");
        }
        return bits;
    }

    private Optional<ChecksumRule> checksum(String type) {
        if (!type.equals("CRC")) {
            cells.forbid(CRC, "only the Type CRC takes parameters");
        }
        ChecksumRule rule = type.equals("CRC") ? CrcReader.read(cells) : ChecksumRule.NAMED.get(type);
        if (rule == null) {
            cells.forbid(EXTRA_BYTE, "only a checksum takes in an extra byte");
            return Optional.empty();
        }
        return Optional.of(cells.has(EXTRA_BYTE) ? rule.withExtraByte(cells.whole(EXTRA_BYTE, 0, 255)) : rule);
    }

    private void forbidWhatHasNoUse(FieldKind kind, Field value, boolean isChecksum) {
        if (isChecksum || kind == FieldKind.IDENTIFIER) {
            cells.forbid(COUNT, "a checksum or an ID cannot be an array");
        }
        if (kind == FieldKind.VARINT && cells.has(COUNT)) {
            throw cells.refusal(
                    COUNT, "a VARINT cannot be an array", "Put it in a layout of its own, and give that the Count");
        }
        if (kind == FieldKind.GROUP || kind.isOfBytes() || cells.has(COUNT)) {
            cells.forbid(MATCH, "only a single number can have a Match");
        }
        if (value.isReal() || cells.has(COUNT) || (kind != FieldKind.NUMBER && kind != FieldKind.VARINT)) {
            cells.forbid(MEASURES, "only a single integer or a checksum can measure other fields");
        }
        if (kind == FieldKind.GROUP && cells.text(BYTE_ORDER).equalsIgnoreCase("LE")) {
            throw cells.refusal(BYTE_ORDER, "a nested layout has no byte order", "Give it on the rows of its fields");
        }
    }

    private int position(FieldKind kind, Field value) {
        if (kind == FieldKind.IDENTIFIER) {
            return cells.has(POSITION) ? cells.whole(POSITION, 0, Integer.SIZE - value.bits()) : 0;
        }
        return cells.has(POSITION) ? cells.whole(POSITION, 0, MOST_BITS) : Count.NONE;
    }

    private Role role(boolean isChecksum) {
        Role role = cells.has(ROLE) ? cells.word(ROLE, List.of(Role.values()), Role::title) : Role.DATA;
        if (role == Role.ZEROS_CUT && (isChecksum || !cells.has(MEASURES))) {
            throw cells.refusal(
                    ROLE, "only a length can have this role", "Give it to the field that measures the payload");
        }
        return role;
    }
}
