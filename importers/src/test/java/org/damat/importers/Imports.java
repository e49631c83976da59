package org.damat.importers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.layout.FieldKind;
import org.damat.faults.layout.LayoutField;
import org.damat.faults.layout.Role;
import org.damat.importers.tables.ImportedTables;
import org.damat.importers.tables.Sources;
import org.damat.probes.decode.Decoded;
import org.damat.probes.decode.Decoder;

/** Imports definitions for tests, and decodes messages by the result. */
final class Imports {
    private Imports() {}

    static ImportedTables of(Path file) throws IOException {
        return ImportedTables.of(Sources.read(file, List.of(), "cc"), "", file.toString());
    }

    static ImportedTables of(Path folder, String name, String text) throws IOException {
        return of(Files.writeString(folder.resolve(name), text, ISO_8859_1));
    }

    static String sample(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources", name), ISO_8859_1);
    }

    static Decoded decode(ImportedTables tables, String message, byte[] bytes, OptionalLong identifier) {
        return new Decoder(tables.layouts().find(message).orElseThrow()).decode(bytes, identifier);
    }

    /** The bits of each element of each field that is present, by its path. Nothing if the message does not parse. */
    static Map<String, List<Long>> fields(ImportedTables tables, String message, String hex) {
        Decoded decoded = decode(tables, message, HexFormat.of().parseHex(hex.replace(" ", "")), OptionalLong.empty());
        return decoded.values().stream()
                .filter(value -> decoded.parses()
                        && !value.field().isGroup()
                        && !value.elements().isEmpty())
                .filter(value -> value.field().kind() != FieldKind.IDENTIFIER
                        && value.field().role() != Role.PADDING)
                .collect(toMap(Decoded.Value::path, Decoded.Value::elements));
    }

    /** As lines such as "name=1,2", for a short comparison. */
    static List<String> lines(Map<String, List<Long>> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "="
                        + field.getValue().stream().map(Long::toUnsignedString).collect(joining(",")))
                .toList();
    }

    static LayoutField field(ImportedTables tables, String message, String path) {
        return tables.layouts().find(message).orElseThrow().find(path).orElseThrow();
    }

    /** Each as "line: what". */
    static List<String> omissions(ImportedTables tables) {
        return tables.omissions().stream()
                .map(each -> StringUtils.substringAfterLast(each.place(), ":") + ": " + each.what())
                .toList();
    }
}
