package org.damat.importers.struct;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.damat.faults.layout.LayoutColumn;
import org.damat.faults.layout.Role;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Spelling;
import org.damat.importers.model.CannotExpress;
import org.damat.importers.model.Definitions;
import org.damat.importers.model.ImportedField;
import org.damat.importers.model.Message;
import org.damat.importers.model.SourceFile;

/** Makes a layout of each struct, with every member at the position that the compiler gives it. */
public final class StructImporter {
    // The values of DW_AT_encoding and DW_AT_endianity.
    private static final long BOOLEAN = 2;
    private static final long FLOAT = 4;
    private static final Set<Long> SIGNED = Set.of(5L, 6L);
    private static final Set<Long> INTEGER = Set.of(BOOLEAN, 5L, 6L, 7L, 8L, 16L);
    private static final long BIG_ENDIAN = 1;
    private static final long LITTLE_ENDIAN = 2;

    private final Definitions definitions;
    private final DebugInformation types;
    private final String header;
    private final DebugEntry struct;
    private final Message top;

    private StructImporter(
            Definitions definitions, DebugInformation types, String header, String name, DebugEntry struct) {
        this.definitions = definitions;
        this.types = types;
        this.header = header;
        this.struct = struct;
        this.top = definitions.newMessage(name, place(struct));
    }

    /** {@code names} are tags or typedefs. {@code compiler} is a shell command, with any flags. */
    public static Definitions read(Path header, List<String> names, String compiler) throws IOException {
        SourceFile.requireReadable(header);
        DebugInformation types = new DebugInformation(header, compiler);
        Map<String, DebugEntry> structs = types.structs();
        Definitions definitions = new Definitions(Optional.empty());
        for (String name : names.stream()
                .map(given -> given.strip().replaceFirst("^(struct|union) +", ""))
                .distinct()
                .toList()) {
            DebugEntry struct = structs.get(name);
            if (struct == null) {
                List<String> known = structs.keySet().stream()
                        .filter(each -> !each.startsWith("_"))
                        .toList();
                String fix = known.isEmpty() ? "Name the header that defines it" : Spelling.suggest(name, known);
                throw new Problem(Problem.shownPath(header), "defines no struct " + Problem.quote(name), fix).refusal();
            }
            new StructImporter(definitions, types, Problem.shownPath(header), name, struct).addStruct();
        }
        return definitions;
    }

    private void addStruct() {
        try {
            addMembers(top, struct, "", 0);
            definitions.add(top);
        } catch (CannotExpress cannot) {
            definitions.leaveOut(top.name(), cannot.place(), "the struct " + top.name(), cannot.why());
        }
    }

    private String place(DebugEntry entry) {
        long line = entry.number("decl_line", 1);
        return entry.number("decl_file", 0) == struct.number("decl_file", 0)
                ? header + ":" + line
                : header + ", line " + line + " of an included file";
    }

    /** The members of a union overlap, as they do in memory. */
    private void addMembers(Message layout, DebugEntry owner, String prefix, long base) throws CannotExpress {
        for (DebugEntry member : owner.children()) {
            if (List.of("member", "inheritance").contains(member.tag())
                    && !member.has("declaration")
                    && !member.has("artificial")) {
                DebugEntry type = types.typeOf(member)
                        .orElseThrow(() -> new CannotExpress(place(member), "a member has no type"));
                if (member.has("data_member_location")
                        && member.number("data_member_location").isEmpty()) {
                    throw new CannotExpress(place(member), "it has a virtual base class, whose position varies");
                }
                long position = base + position(member, type);
                String path = prefix + member.name();
                if (type.isStruct()) {
                    addMembers(layout, type, member.name().isEmpty() ? prefix : path + ".", position);
                } else if (type.tag().equals("array_type")) {
                    addArray(layout, member, type, path, position);
                } else if (!member.name().isEmpty()) {
                    addNumber(layout, member, type, path)
                            .ifPresent(field -> field.set(LayoutColumn.POSITION, position));
                }
            }
        }
    }

    /** In bits. DWARF 4 may give a bit-field's position from the highest bit of the word that holds it. */
    private long position(DebugEntry member, DebugEntry type) {
        long start = member.number("data_member_location", 0) * Byte.SIZE;
        if (!member.has("bit_offset")) {
            return member.number("data_bit_offset", start);
        }
        long fromHighest = member.number("bit_offset", 0);
        long wordBits = member.number("byte_size", type.number("byte_size", 0)) * Byte.SIZE;
        return start + (types.isLittleEndian() ? wordBits - fromHighest - member.number("bit_size", 0) : fromHighest);
    }

    /** An array with several dimensions becomes one list. One with no size takes the rest of the message. */
    private void addArray(Message layout, DebugEntry member, DebugEntry array, String path, long position)
            throws CannotExpress {
        long count = 1;
        DebugEntry element = array;
        while (element.tag().equals("array_type")) {
            for (DebugEntry dimension : element.children("subrange_type")) {
                count *= dimension.number("count", dimension.number("upper_bound", -1) + 1);
            }
            element = types.typeOf(element).orElseThrow(() -> new CannotExpress(place(member), "an array has no type"));
        }
        if (count == 0 && !member.equals(struct.children("member").getLast())) {
            leaveOut(member, path, "it has no size, and is not the last member");
            return;
        }
        Optional<ImportedField> field;
        if (element.isStruct()) {
            field = Optional.of(layout.add(path)
                    .set(LayoutColumn.TYPE, part(layout, path, element).name()));
        } else if (element.name().matches("(unsigned )?char")) {
            field = Optional.of(
                    layout.add(path).set(LayoutColumn.TYPE, element.name().equals("char") ? "STRING" : "BYTES"));
        } else {
            field = addNumber(layout, member, element, path);
        }
        String elements = count == 0 ? "*" : Long.toString(count);
        field.ifPresent(added -> added.set(LayoutColumn.COUNT, elements).set(LayoutColumn.POSITION, position));
    }

    /** The row at its last byte gives the layout the size of the struct, with the padding at its end. */
    private Message part(Message layout, String path, DebugEntry element) throws CannotExpress {
        Message part = layout.newPart(path);
        addMembers(part, element, "", 0);
        long lastByte = Math.max(0, element.number("byte_size", 1) - 1);
        part.add("last_byte")
                .integer(Byte.SIZE, false)
                .set(LayoutColumn.POSITION, lastByte * Byte.SIZE)
                .role(Role.PADDING);
        return part;
    }

    private Optional<ImportedField> addNumber(Message layout, DebugEntry member, DebugEntry type, String path)
            throws CannotExpress {
        boolean enumeration = type.tag().equals("enumeration_type");
        long encoding = (enumeration ? types.typeOf(type).orElse(type) : type).number("encoding", 0);
        long bits = member.number("bit_size", type.number("byte_size", 0) * Byte.SIZE);
        boolean real = encoding == FLOAT && (bits == Float.SIZE || bits == Double.SIZE);
        long order = type.number("endianity", types.isLittleEndian() ? LITTLE_ENDIAN : BIG_ENDIAN);
        if (type.tag().equals("pointer_type")) {
            return leaveOut(member, path, "it is a pointer, and what it points to is not part of the struct");
        } else if (!real && !((enumeration || INTEGER.contains(encoding)) && bits > 0 && bits <= Long.SIZE)) {
            return leaveOut(member, path, "it is neither an integer of up to 64 bits, a float nor a double");
        } else if (member.has("bit_size") && (order == LITTLE_ENDIAN) != types.isLittleEndian()) {
            return leaveOut(
                    member,
                    path,
                    "it is a bit-field in the other byte order, whose position the compiler does not give");
        }
        Map<BigInteger, String> names = new HashMap<>();
        type.children("enumerator")
                .forEach(each -> each.number("const_value").ifPresent(value -> names.putIfAbsent(value, each.name())));
        boolean signed = SIGNED.contains(encoding) || names.keySet().stream().anyMatch(value -> value.signum() < 0);
        ImportedField field = layout.add(path).littleEndian(order == LITTLE_ENDIAN);
        return Optional.of((real ? field.real((int) bits) : field.integer((int) bits, signed))
                .names(
                        encoding == BOOLEAN && !enumeration
                                ? Map.of(BigInteger.ZERO, "false", BigInteger.ONE, "true")
                                : names));
    }

    private Optional<ImportedField> leaveOut(DebugEntry member, String path, String why) {
        definitions.leaveOut(top.name(), place(member), "the member " + path + " of " + top.name(), why);
        return Optional.empty();
    }
}
