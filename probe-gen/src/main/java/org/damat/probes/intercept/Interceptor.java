package org.damat.probes.intercept;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.faults.model.FaultTable;
import org.damat.probes.header.Header;
import org.damat.probes.tables.ProbeModels;
import org.damat.probes.template.Templates;

/** The C source of the wrappers, and the linker's flags for them. */
public final class Interceptor {
    public static final String SOURCE = "FAQAS_intercept.c";
    public static final String LINK_FLAGS = "FAQAS_intercept.flags";
    public static final String LIBRARY = "FAQAS_intercept.so";

    private Interceptor() {}

    /** Their text, by name. A relative path in an interception starts at {@code workspace}. */
    public static Map<String, String> files(
            FaultTable table, List<Interception> interceptions, Path workspace, boolean preloaded) {
        List<Interception> rows = interceptions.stream()
                .flatMap(interception -> preloaded ? inCAndCpp(interception) : Stream.of(interception))
                .toList();
        Map<String, List<Integer>> functions = IntStream.range(0, rows.size())
                .filter(index -> !rows.get(index).standard())
                .boxed()
                .collect(groupingBy(index -> rows.get(index).function(), LinkedHashMap::new, Collectors.toList()));
        Map<List<Integer>, Integer> groups = new HashMap<>();
        rows.forEach(row -> groups.putIfAbsent(row.models(), groups.size()));
        Map<String, Integer> pathRows = new HashMap<>();
        IntStream.range(0, rows.size())
                .forEach(index -> pathRows.putIfAbsent(rows.get(index).filter().path(), index));
        Map<String, String> literals = new HashMap<>();
        Map<String, String> paths = new HashMap<>();
        for (Interception interception : interceptions) {
            Stream.of(interception.file(), interception.filter().program())
                    .forEach(text -> literals.put(text, literal(text)));
            String path = interception.filter().path();
            paths.put(path, literal(path.isEmpty() || path.startsWith("/") ? path : workspace + "/" + path));
        }
        Map<String, ProbeModels> probeModels = new LinkedHashMap<>();
        rows.stream()
                .filter(Interception::hasLayouts)
                .forEach(row -> probeModels.computeIfAbsent(
                        String.valueOf(groups.get(row.models())), _ -> ProbeModels.of(table, row.models())));
        Map<String, Object> values = Map.ofEntries(
                Map.entry("headerName", Header.FILE_NAME),
                Map.entry("runtime", RuntimeFiles.of(rows, preloaded)),
                Map.entry("rows", rows),
                Map.entry(
                        "groups",
                        rows.stream().map(row -> groups.get(row.models())).toList()),
                Map.entry(
                        "shared",
                        rows.stream()
                                .map(row -> rows.stream().anyMatch(row::sharesItsCallsWith))
                                .toList()),
                Map.entry("probeModels", probeModels),
                Map.entry("functions", functions),
                Map.entry("structs", structs(interceptions)),
                Map.entry("literals", literals),
                Map.entry("paths", paths),
                Map.entry("pathRows", pathRows),
                Map.entry("preloaded", preloaded));
        Templates templates = new Templates(Interceptor.class);
        Map<String, String> files = new LinkedHashMap<>(Map.of(SOURCE, templates.render("wrappers.ftl", values)));
        if (!preloaded) {
            files.put(LINK_FLAGS, templates.render("flags.ftl", values));
        }
        return files;
    }

    /** A plain name may be that of a C++ function. A library can define both, since a name that nobody calls does no harm. */
    private static Stream<Interception> inCAndCpp(Interception interception) {
        boolean isPlain = !interception.standard() && !interception.function().startsWith("_Z");
        return Stream.concat(
                Stream.of(interception),
                interception.signature().cppSymbol().filter(_ -> isPlain).map(interception::on).stream());
    }

    /** By their types, each after those that it holds. */
    private static Map<String, Struct> structs(List<Interception> interceptions) {
        Map<String, Struct> structs = new LinkedHashMap<>();
        interceptions.stream()
                .flatMap(interception -> interception.signature().parameters().stream())
                .flatMap(parameter -> parameter.struct().stream())
                .flatMap(Struct::withItsParts)
                .forEach(struct -> structs.putIfAbsent(struct.type(), struct));
        return structs;
    }

    /** The user's text as a C string, with every byte that could mean something in octal. */
    private static String literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (byte next : text.getBytes(UTF_8)) {
            boolean plain = next > 0 && (Character.isLetterOrDigit(next) || "/._- ".indexOf(next) >= 0);
            literal.append(plain ? Character.toString(next) : String.format(Locale.ROOT, "\\%03o", next & 0xFF));
        }
        return literal.append('"').toString();
    }
}
