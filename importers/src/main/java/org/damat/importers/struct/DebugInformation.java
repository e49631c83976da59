package org.damat.importers.struct;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;
import org.damat.faults.wording.Text;
import org.damat.workspace.command.Command;
import org.damat.workspace.command.Programs;

/** The types of a header, as the user's compiler lays them out. readelf can read the object file of any processor. */
final class DebugInformation {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final Pattern ENTRY =
            Pattern.compile(" *<(\\d+)><(\\p{XDigit}+)>: Abbrev Number: \\d+ \\(DW_TAG_(\\w+)\\)");
    private static final Pattern ATTRIBUTE = Pattern.compile(" *<\\p{XDigit}+> +DW_AT_(\\w+) *: *(.*)");
    private static final List<String> ONLY_A_NAME =
            List.of("typedef", "const_type", "volatile_type", "atomic_type", "restrict_type");
    private static final int ELF_BYTE_ORDER = 5;

    private final Map<String, DebugEntry> byOffset = new LinkedHashMap<>();
    private final boolean littleEndian;

    /** {@code compiler} is a shell command, with any flags. */
    DebugInformation(Path header, String compiler) throws IOException {
        Path object = Files.createTempFile("damat-import", ".o");
        try {
            String language = header.toString().matches("(?i).*\\.(hpp|hh|hxx|cpp|cc)") ? "c++" : "c";
            // Version 4 is what all compilers write and all versions of readelf read.
            run(
                    compiler,
                    "Correct the header, or add flags: --cc 'gcc -Iinclude'",
                    "bash",
                    "-c",
                    compiler + " \"$@\"",
                    "damat",
                    "-gdwarf-4",
                    "-fno-eliminate-unused-debug-types",
                    "-fno-lto",
                    "-w",
                    "-c",
                    "-o",
                    object.toString(),
                    "-x",
                    language,
                    header.toAbsolutePath().toString());
            String dump = run(
                    "readelf",
                    "Install binutils, and use a compiler that writes ELF files",
                    "env",
                    "LC_ALL=C",
                    "readelf",
                    "--debug-dump=info",
                    object.toString());
            littleEndian = Files.readAllBytes(object)[ELF_BYTE_ORDER] == 1;
            read(dump);
        } finally {
            Files.deleteIfExists(object);
        }
    }

    private static String run(String program, String fix, String... words) throws IOException {
        Programs.Output said = Programs.run(
                new Command(List.of(words), Path.of("").toAbsolutePath(), Command.callerEnvironment()), LIMIT);
        if (!said.succeeded()) {
            String lines = Text.printable(said.text())
                    .lines()
                    .limit(12)
                    .map(line -> "\n    " + StringUtils.abbreviate(line, 300))
                    .collect(joining());
            throw new Problem(program, "failed. It said:" + lines + "\n  Its exit status was " + said.status(), fix)
                    .refusal();
        }
        return said.text();
    }

    private void read(String dump) {
        List<DebugEntry> way = new ArrayList<>();
        dump.lines().forEach(line -> {
            Matcher entry = ENTRY.matcher(line);
            Matcher attribute = ATTRIBUTE.matcher(line);
            if (entry.matches()) {
                DebugEntry next = new DebugEntry(entry.group(3), new HashMap<>(), new ArrayList<>());
                way.subList(Integer.parseInt(entry.group(1)), way.size()).clear();
                if (!way.isEmpty()) {
                    way.getLast().children().add(next);
                }
                way.add(next);
                byOffset.put("<0x" + entry.group(2) + ">", next);
            } else if (attribute.matches() && !way.isEmpty()) {
                way.getLast()
                        .attributes()
                        .put(attribute.group(1), attribute.group(2).strip());
            }
        });
    }

    boolean isLittleEndian() {
        return littleEndian;
    }

    /** The type of a member, an array or an enumeration, behind all typedefs and qualifiers. */
    Optional<DebugEntry> typeOf(DebugEntry entry) {
        return Optional.ofNullable(byOffset.get(entry.attributes().getOrDefault("type", "")))
                .flatMap(type -> ONLY_A_NAME.contains(type.tag()) ? typeOf(type) : Optional.of(type));
    }

    /** Every complete struct, by its tag and by each of its typedefs. */
    Map<String, DebugEntry> structs() {
        Map<String, DebugEntry> structs = new LinkedHashMap<>();
        for (DebugEntry entry : byOffset.values()) {
            (entry.tag().equals("typedef") ? typeOf(entry) : Optional.of(entry))
                    .filter(type -> type.isStruct()
                            && type.has("byte_size")
                            && !entry.name().isEmpty())
                    .ifPresent(type -> structs.putIfAbsent(entry.name(), type));
        }
        return structs;
    }
}
