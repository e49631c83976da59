package org.damat.importers.mavlink;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.faults.problem.Problem;
import org.damat.importers.model.Numbers;
import org.damat.importers.model.SourceFile;
import org.damat.importers.xml.XmlElement;
import org.damat.importers.xml.XmlFile;

/** A MAVLink file with all that it includes. An included file comes before the one that includes it. */
final class Dialect {
    private static final int MOST_FILES = 100;
    private static final Pattern POWER_OF_TWO = Pattern.compile("2\\s*\\*\\*\\s*(\\d{1,2})");

    private final List<XmlElement> messages = new ArrayList<>();
    private final Map<String, NavigableMap<BigInteger, String>> enumerations = new HashMap<>();
    private final Set<String> bitmasks = new HashSet<>();
    private final Set<Path> seen = new HashSet<>();
    private long bytes;

    Dialect(Path file, XmlElement root) throws IOException {
        add(root, List.of(file.toRealPath()));
    }

    /** {@code way} is the files that include this one, and then this one. */
    private void add(XmlElement root, List<Path> way) throws IOException {
        for (XmlElement include : root.all("include")) {
            include(include, way);
        }
        root.all("enums", "enum").forEach(this::addEnumeration);
        messages.addAll(root.all("messages", "message"));
    }

    private void include(XmlElement include, List<Path> way) throws IOException {
        Path named = way.getLast().resolveSibling(include.text());
        if (!Files.isRegularFile(named)) {
            throw new Problem(
                            include.place(),
                            "the included file " + Problem.quote(include.text()) + " is not there",
                            "Put it beside this one")
                    .refusal();
        }
        Path file = named.toRealPath();
        List<Path> further = Stream.concat(way.stream(), Stream.of(file)).toList();
        if (way.contains(file)) {
            String cycle = further.stream()
                    .map(each -> String.valueOf(each.getFileName()))
                    .collect(joining(" > "));
            throw new Problem(include.place(), "the files include each other: " + cycle, "Remove one include")
                    .refusal();
        }
        if (seen.add(file)) {
            bytes += Files.size(file);
            if (seen.size() > MOST_FILES || bytes >> 20 >= SourceFile.MOST_MEGABYTES) {
                String what = "the includes come to more than " + MOST_FILES + " files or " + SourceFile.MOST_MEGABYTES
                        + " MB";
                throw new Problem(include.place(), what, "Include only the dialects that you use").refusal();
            }
            add(XmlFile.read(file), further);
        }
    }

    /** A dialect may add entries to an enumeration of another. An entry with no value follows the highest so far. */
    private void addEnumeration(XmlElement enumeration) {
        String name = enumeration.attribute("name");
        NavigableMap<BigInteger, String> entries = enumerations.computeIfAbsent(name, _ -> new TreeMap<>());
        if (enumeration.isTrue("bitmask", false)) {
            bitmasks.add(name);
        }
        for (XmlElement entry : enumeration.all("entry")) {
            BigInteger next = (entries.isEmpty() ? BigInteger.ZERO : entries.lastKey()).add(BigInteger.ONE);
            Optional<BigInteger> value = entry.attribute("value").isEmpty()
                    ? Optional.of(next)
                    : value(entry.attribute("value").strip());
            value.ifPresent(number -> entries.putIfAbsent(number, entry.attribute("name")));
        }
    }

    private static Optional<BigInteger> value(String text) {
        Matcher power = POWER_OF_TWO.matcher(text);
        if (power.matches()) {
            return Optional.of(BigInteger.ONE.shiftLeft(Integer.parseInt(power.group(1))));
        }
        return text.matches("0[bB][01]{1,64}")
                ? Optional.of(new BigInteger(text.substring(2), 2))
                : Numbers.whole(text);
    }

    List<XmlElement> messages() {
        return messages;
    }

    Optional<Map<BigInteger, String>> enumeration(String name) {
        return Optional.ofNullable(enumerations.get(name));
    }

    boolean isBitmask(String enumeration) {
        return bitmasks.contains(enumeration);
    }
}
